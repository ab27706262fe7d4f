import type { Outcome, Progress, Purchase } from '../../../client/src/index.js';
import { seckill } from './buyer.js';
import { accept } from './orders.js';
import { go } from './route.js';
import { Store } from './store.js';

export interface Attempt {
  purchase: Purchase;
  state: { kind: 'running'; progress: Progress | 'sending' } | Exclude<Outcome, { kind: 'won' }>;
}

/** The latest attempt at each product, by `keyOf`. */
export const attempts = new Store<Record<string, Attempt | undefined>>({});

/** Counts the answers that showed a listed price to be out of date. Prices are not pushed. */
export const stalePrices = new Store(0);

export function keyOf(sessionId: string, sku = ''): string {
  return `${sessionId} ${sku}`;
}

export function setAttempt(key: string, attempt?: Attempt): void {
  attempts.set({ ...attempts.value, [key]: attempt });
}

export async function buy(purchase: Purchase, progress: Progress | 'sending' = 'sending'): Promise<void> {
  const key = keyOf(purchase.session_id, purchase.items[0]?.sku);
  if (attempts.value[key]?.state.kind === 'running') return;
  const report = (state: Attempt['state']) => setAttempt(key, { purchase, state });
  report({ kind: 'running', progress });
  const outcome = await seckill
    .buy(purchase, { onProgress: (progress) => report({ kind: 'running', progress }) })
    .catch((): Outcome => ({ kind: 'undecided', progress: 'checking' }));
  if (outcome.kind === 'price_changed') stalePrices.set(stalePrices.value + 1);
  if ('order' in outcome) accept(outcome.order);
  if (outcome.kind === 'won') {
    setAttempt(key);
    go({ session: purchase.session_id, order: outcome.order.id });
  } else {
    report(outcome);
  }
}

/** Finishes what a reload interrupted. */
export async function resumeAttempts(): Promise<void> {
  for (const purchase of await seckill.undecided().catch(() => [])) void buy(purchase, 'checking');
}
