import type { Outcome, Place, Progress, Purchase } from '../../../client/src/index.js';
import { seckill } from './buyer.js';
import { accept } from './orders.js';
import { go } from './route.js';
import { Store } from './store.js';

export interface Attempt {
  purchase: Purchase;
  state:
    { kind: 'running'; progress: Progress | 'sending'; place?: Place } | Exclude<Outcome, { kind: 'won' | 'left' }>;
}

/** The latest attempt at each product, by `keyOf`. */
export const attempts = new Store<Record<string, Attempt | undefined>>({});

/** Counts the answers that showed a listed price to be out of date. Prices are not pushed. */
export const stalePrices = new Store(0);

const running = new Map<string, AbortController>();

export function keyOf(sessionId: string, sku = ''): string {
  return `${sessionId} ${sku}`;
}

function keyOfPurchase({ session_id, items }: Purchase): string {
  return keyOf(session_id, items[0]?.sku);
}

export function setAttempt(key: string, attempt?: Attempt): void {
  attempts.set({ ...attempts.value, [key]: attempt });
}

export async function buy(purchase: Purchase, { resume = false } = {}): Promise<void> {
  const key = keyOfPurchase(purchase);
  if (attempts.value[key]?.state.kind === 'running') return;
  const report = (state: Attempt['state']) => setAttempt(key, { purchase, state });
  report({ kind: 'running', progress: resume ? 'checking' : 'sending' });
  const controller = new AbortController();
  const { signal } = controller;
  running.set(key, controller);
  const outcome = await seckill
    .buy(purchase, { signal, resume, onProgress: (progress, place) => report({ kind: 'running', progress, place }) })
    .catch((): Outcome => ({ kind: 'undecided', progress: 'checking' }));
  if (signal.aborted) return;
  if (outcome.kind === 'price_changed') stalePrices.set(stalePrices.value + 1);
  if ('order' in outcome) accept(outcome.order);
  if (outcome.kind === 'won') {
    setAttempt(key);
    go({ session: purchase.session_id, order: outcome.order.id });
  } else if (outcome.kind === 'left') {
    setAttempt(key);
  } else {
    report(outcome);
  }
}

export async function stopWaiting(purchase: Purchase): Promise<void> {
  if (!(await seckill.leave(purchase).catch(() => false))) return;
  const key = keyOfPurchase(purchase);
  running.get(key)?.abort();
  setAttempt(key);
}

/** Finishes what a reload interrupted. */
export async function resumeAttempts(): Promise<void> {
  for (const purchase of await seckill.undecided().catch(() => [])) void buy(purchase, { resume: true });
}
