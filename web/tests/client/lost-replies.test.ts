import { expect, test, vi } from 'vitest';
import { direct, stage, won } from '../harness/fixtures.js';
import { answer, hang, loseReply, preferAsync } from '../harness/network.js';

const checking = { kind: 'undecided', progress: 'checking' };

test.for([
  ['a lost reply', loseReply],
  ['a timeout', hang],
  ["a proxy's page", answer(403, '<h1>Forbidden</h1>')],
] as const)('%s is checked with the same key', async ([, fault]) => {
  const { visit, network, purchase } = await stage({ ...direct, product: { limit_per_buyer: 5 } });
  const client = visit({ timeoutMs: 1000 });
  const onProgress = vi.fn();
  network.spoil('submit', fault);
  const { id } = won(await client.buy(purchase, { onProgress }));
  expect(onProgress).toHaveBeenNthCalledWith(1, 'checking');
  expect(network.keys()).toHaveLength(1);
  expect(await client.orders()).toMatchObject([{ id }]);
});

test('a win is found after a reload, though the sale is paused and gives no passes', async () => {
  const { server, visit, network, sessionId, purchase } = await stage();
  const before = visit({ patienceMs: 0 });
  await before.enter(sessionId);
  network.spoil('submit', loseReply);
  expect(await before.buy(purchase)).toEqual(checking);
  await server.admin('switch', { enabled: false }, 'PUT');
  const after = visit();
  expect(await after.undecided()).toEqual([purchase]);
  expect(await visit({ token: () => server.token('bob') }).undecided()).toEqual([]);
  expect(await after.buy({ ...purchase, expected_total: 5000 })).toMatchObject({ kind: 'won' });
  expect(await after.undecided()).toEqual([]);
});

test('an attempt left an hour ago is not resumed, but keeps its key', async () => {
  const { visit, network, purchase } = await stage(direct);
  network.spoil('submit', loseReply);
  expect(await visit({ patienceMs: 0 }).buy(purchase)).toEqual(checking);
  const clock = vi.spyOn(Date, 'now').mockReturnValue(Date.now() + 3_600_000);
  const resumed = await visit().undecided();
  clock.mockRestore();
  expect(resumed).toEqual([]);
  won(await visit().buy(purchase));
  expect(network.keys()).toHaveLength(1);
});

test('a win that expired unseen is reported, and the next try is new', async () => {
  const { server, visit, network, purchase } = await stage(direct);
  network.spoil('submit', loseReply);
  await visit({ patienceMs: 0 }).buy(purchase);
  server.advance(301);
  const client = visit();
  await expect.poll(() => client.orders(), { interval: 100 }).toEqual([]);
  expect(await client.buy(purchase)).toMatchObject({ kind: 'lapsed', order: { status: 'expired' } });
  expect(await client.buy(purchase)).toMatchObject({ kind: 'won' });
});

test('resuming buys nothing more, though another tab has found the win and paid', async () => {
  const { server, visit, network, purchase } = await stage({ ...direct, product: { limit_per_buyer: 5 } });
  const first = visit({ patienceMs: 0 });
  expect(await first.buy(purchase, { resume: true })).toEqual({ kind: 'left' });
  network.spoil('submit', loseReply);
  expect(await first.buy(purchase)).toEqual(checking);
  const { id } = won(await visit().buy(purchase, { resume: true }));
  await server.shop(`order/${id}/pay`, { payment_id: 'one' });
  expect(await first.buy(purchase, { resume: true })).toMatchObject({ order: { id, status: 'paid' } });
  expect(network.keys()).toHaveLength(1);
});

test('a queued order is followed to its verdict', async () => {
  const { visit, network, purchase } = await stage(direct);
  const onProgress = vi.fn();
  network.spoil('submit', preferAsync);
  expect(won(await visit().buy(purchase, { onProgress })).status).toBe('reserved');
  expect(onProgress.mock.calls).toEqual([['queued']]);
  expect(network.count('submit')).toBe(1);
});

test('a queued order that the server forgot is sent again', async () => {
  const { visit, network, purchase } = await stage(direct);
  network.spoil('submit', answer(202, { id: 'forgotten', status: 'queued' }));
  expect(await visit().buy(purchase)).toMatchObject({ kind: 'won' });
  expect([network.count('submit'), network.keys().length]).toEqual([2, 1]);
});

test('a rejection ends its key', async () => {
  const { visit, network, purchase } = await stage(direct);
  network.spoil('submit', answer(201, { id: 'o1', status: 'rejected', reason: 'paused' }));
  expect(await visit().buy(purchase)).toEqual({ kind: 'paused' });
  expect(await visit().buy(purchase)).toMatchObject({ kind: 'won' });
  expect(network.keys()).toHaveLength(2);
});

test('aborting keeps the key', async () => {
  const { visit, network, purchase } = await stage(direct);
  const leaving = new AbortController();
  network.spoil('submit', loseReply);
  const buying = visit().buy(purchase, { signal: leaving.signal, onProgress: () => leaving.abort() });
  await expect(buying).rejects.toMatchObject({ name: 'AbortError' });
  expect(await visit().undecided()).toEqual([purchase]);
});
