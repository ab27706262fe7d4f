import type { Place, Product } from '../../../client/src/index.js';
import type { Text } from '../text/en.js';
import type { Attempt } from './attempts.js';
import type { Phase } from './sessions.js';

export type Availability = 'open' | 'not_started' | 'paused' | 'all_held' | 'gone' | 'ended';
export type Answer = keyof Text['answer'];

/** The clock decides opening and closing, since the listing may be seconds old. */
export function availabilityOf(product: Product, phase: Phase): Availability {
  if (phase === 'ended' || product.status === 'ended') return 'ended';
  if (product.status === 'paused') return 'paused';
  if (phase === 'pending') return 'not_started';
  if (product.status === 'sold_out') return product.may_return ? 'all_held' : 'gone';
  return 'open';
}

export function answerOf({ state, purchase }: Attempt, availability: Availability): Answer {
  if (state.kind === 'running' && state.place) return answerInLine(state.place);
  if (state.kind === 'running' || state.kind === 'undecided') return state.progress;
  if (state.kind !== 'sold_out') return state.kind;
  if (availability === 'open' && purchase.items.some(({ quantity }) => quantity > 1)) return 'too_few';
  return state.mayReturn ? 'all_held' : 'gone';
}

function answerInLine({ stalled, position, allHeld, missedTurn }: Place): Answer {
  if (stalled) return stalled === 'paused' ? 'line_paused' : 'line_unreachable';
  if (position === null) return 'in_draw';
  if (allHeld) return 'all_held';
  return missedTurn ? 'missed_turn' : 'waiting';
}

/** Whether the answer describes the product and not the buyer, and so is out of date once the product changes. */
export function isPassing({ state }: Attempt): boolean {
  return ['not_started', 'paused', 'sold_out', 'ended'].includes(state.kind);
}
