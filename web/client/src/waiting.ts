import type { Entrance } from './entrance.js';
import { SeckillError } from './error.js';
import { backoff, jitter, sleep } from './timing.js';
import type { Abortable, Pass, Standing } from './types.js';

/** Where a buyer stands in a session's line. */
export interface Place {
  /** Null until the places are drawn at the opening. */
  position: number | null;
  /** The last position whose turn has come. */
  serving: number;
  /** Buyers in front whose turn has not come. */
  ahead: number | null;
  /** Unpaid orders hold every unit that is left, and some may return. */
  allHeld: boolean;
  /** An earlier turn went unused, so this place is at the back. */
  missedTurn: boolean;
  /** Why the figures are not fresh. The place is kept. */
  stalled?: 'paused' | 'unreachable';
}

export interface WaitOptions extends Abortable {
  /** The place from before a reload. */
  place?: Place;
  onPlace: (place: Place) => void;
  /** Runs before each poll, and may throw to end the wait. */
  beforePoll?: () => void;
}

/** Asks until there is a pass. Once the buyer has a place, neither an outage nor a pause ends the wait. */
export async function waitForPass(entrance: Entrance, sessionId: string, options: WaitOptions): Promise<Pass> {
  let { place } = options;
  let pollMs = 0;
  for (let failures = 0; ;) {
    let waitMs: number;
    options.beforePoll?.();
    try {
      const answer = await entrance.ask(sessionId, options.signal);
      if ('pass' in answer) return answer;
      place = placeOf(answer, place);
      pollMs = answer.retry_after * 1000;
      waitMs = jitter(pollMs);
      failures = 0;
    } catch (error) {
      if (!place || !(error instanceof SeckillError)) throw error;
      const paused = error.code === 'paused';
      if (!paused && !error.transient) throw error;
      place = { ...place, stalled: paused ? 'paused' : 'unreachable' };
      waitMs = backoff(failures++, Math.max(pollMs, error.retryAfterMs));
    }
    options.onPlace(place);
    await sleep(waitMs, options.signal);
  }
}

function placeOf({ position, serving, all_held }: Standing, before?: Place): Place {
  return {
    position,
    serving,
    ahead: position === null ? null : Math.max(0, position - serving - 1),
    allHeld: all_held,
    missedTurn: !!before?.position && (before.missedTurn || before.position !== position),
  };
}
