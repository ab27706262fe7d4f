import { expect, test, vi } from 'vitest';
import type { Place, Progress } from '../../client/src/index.js';
import { stage, won } from '../harness/fixtures.js';

// The waits between polls are cut short, and the server's clock is moved instead.
const { waits } = vi.hoisted(() => ({ waits: [] as number[] }));
vi.mock('../../client/src/timing.js', async (original) => {
  const timing = await original<typeof import('../../client/src/timing.js')>();
  const sleep = (ms: number, signal?: AbortSignal) => {
    waits.push(ms);
    return timing.sleep(60, signal);
  };
  return { ...timing, sleep };
});

const queue = { entry: 'queue' } as const;

function observer() {
  let latest: Place | undefined;
  const controller = new AbortController();
  return {
    options: { signal: controller.signal, onProgress: (_: Progress, place?: Place) => (latest = place) },
    sees: (place: Partial<Place>) => expect.poll(() => latest, { timeout: 15_000 }).toMatchObject(place),
    closePage: () => controller.abort(),
  };
}

/** Bob holds the only unit, and the session has then been switched to a queue. */
async function behindBob() {
  const sale = await stage({ session: { entry: 'direct' }, product: { stock: 1 } });
  const { id } = await sale.server.buyer('bob', 'order/submit', sale.purchase);
  const change = (fields: object) => sale.server.admin(`session/${sale.sessionId}`, fields, 'PUT');
  await change(queue);
  const bob = (step: 'pay' | 'cancel') =>
    sale.server.shop(`order/${id}/${step}`, step === 'pay' ? { payment_id: 'one' } : { reason: 'Changed his mind' });
  return { ...sale, change, bob, ...observer() };
}

test('a buyer joins before the opening, polls as told, and buys at their turn', async () => {
  const { server, visit, purchase } = await stage({ startsIn: 600, session: queue });
  const { options, sees } = observer();
  const buying = visit().buy(purchase, options);
  await sees({ position: null, ahead: null });
  expect(waits[0]).toBeGreaterThan(30_000);
  expect(waits[0]).toBeLessThan(45_000);
  server.advance(600);
  expect(won(await buying).buyer).toBe('alice');
});

test('a place outlasts a pause, a reload, an outage and patience', async () => {
  const { server, visit, purchase, change, bob, options, sees, closePage } = await behindBob();
  const before = visit().buy(purchase, options);
  await sees({ position: 1, serving: 0, ahead: 0, allHeld: true });
  await change({ enabled: false });
  closePage();
  await expect(before).rejects.toThrow();

  const client = visit({ patienceMs: 0 });
  const reloaded = observer();
  expect(await client.undecided()).toEqual([purchase]);
  const buying = client.buy(purchase, reloaded.options);
  await reloaded.sees({ position: 1, stalled: 'paused' });
  await server.stop();
  await reloaded.sees({ position: 1, stalled: 'unreachable' });
  await server.launch();
  await change({ enabled: true });
  await bob('cancel');
  won(await buying);
});

test('the wait ends when the last unit is paid for', async () => {
  const { visit, purchase, bob, options, sees } = await behindBob();
  const buying = visit().buy(purchase, options);
  await sees({ allHeld: true });
  await bob('pay');
  expect(await buying).toMatchObject({ kind: 'sold_out', mayReturn: false });
});

test('leaving in one tab ends the wait in another, and a prefetch does not join', async () => {
  const { visit, network, sessionId, purchase, options, sees } = await behindBob();
  await visit().prefetchPass(sessionId);
  expect(network.count('enter')).toBe(0);
  const buying = visit().buy(purchase, options);
  await sees({ position: 1 });
  expect(await visit().leave(purchase)).toBe(true);
  expect(await buying).toEqual({ kind: 'left' });
  expect(await visit().undecided()).toEqual([]);
});

test('a buyer who comes back after their turn is told, and two tabs get one order', async () => {
  const { server, visit, sessionId, purchase, bob, options, sees, closePage } = await behindBob();
  const enter = (buyer: string) => server.buyer(buyer, 'seckill/enter', { session_id: sessionId });
  const before = visit().buy(purchase, options);
  await sees({ position: 1 });
  closePage();
  await expect(before).rejects.toThrow();
  await enter('carol');
  await bob('cancel');
  await expect.poll(() => enter('alice'), { timeout: 15_000 }).toHaveProperty('pass');
  server.advance(121);
  await expect.poll(() => enter('carol'), { timeout: 15_000 }).toHaveProperty('pass');

  const back = observer();
  const tabs = [visit().buy(purchase, back.options), visit().buy(purchase)] as const;
  await back.sees({ position: 3, missedTurn: true });
  server.advance(121);
  expect(won(await tabs[0]).id).toBe(won(await tabs[1]).id);
});

test('those in line get a pass when the queue is switched off', async () => {
  const { visit, sessionId, change, options, sees } = await behindBob();
  const entering = visit().enter(sessionId, options);
  await sees({ position: 1 });
  await change({ entry: 'link' });
  expect(await entering).toHaveProperty('pass');
});
