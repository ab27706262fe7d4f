import Echo from 'laravel-echo';
import Pusher from 'pusher-js';
import { expect, onTestFinished, test } from 'vitest';
import type { Order } from '../../client/src/index.js';
import { direct, stage } from '../harness/fixtures.js';
import type { Server } from '../harness/server.js';

function connect(server: Server, buyer: string) {
  const echo = new Echo({
    broadcaster: 'reverb',
    Pusher,
    key: 'seckill',
    wsHost: '127.0.0.1',
    wsPort: server.port,
    forceTLS: false,
    enabledTransports: ['ws'],
    authEndpoint: `${server.url}/api/broadcasting/auth`,
    bearerToken: server.token(buyer),
    withoutInterceptors: true,
  });
  onTestFinished(() => echo.disconnect());
  return echo;
}

function listen(server: Server, buyer: string, channel = `App.User.${buyer}`) {
  const heard = { subscriptions: 0, events: [] as string[][], errors: [] as unknown[] };
  connect(server, buyer)
    .private(channel)
    .subscribed(() => heard.subscriptions++)
    .error((error: unknown) => heard.errors.push(error))
    .listen('OrderChecked', ({ order }: { order: Order }) => heard.events.push(['checked', order.id, order.status]))
    .listen('OrderUpdated', ({ order }: { order: Order }) => heard.events.push(['updated', order.id, order.status]));
  return heard;
}

test('Echo hears its own order reserved, then paid', async () => {
  const { server, purchase } = await stage(direct);
  const heard = listen(server, 'alice');
  await expect.poll(() => heard.subscriptions).toBe(1);
  await server.buyer('bob', 'order/submit', purchase);
  const { id } = await server.buyer('alice', 'order/submit', purchase);
  await server.shop(`order/${id}/pay`, { payment_id: 'p1' });
  await expect
    .poll(() => heard.events)
    .toEqual([
      ['checked', id, 'reserved'],
      ['updated', id, 'paid'],
    ]);
});

test('a result that came before the listener is replayed', async () => {
  const { server, purchase } = await stage(direct);
  const { id } = await server.buyer('alice', 'order/submit', purchase);
  const heard = listen(server, 'alice');
  await expect.poll(() => heard.events).toEqual([['checked', id, 'reserved']]);
});

test("another buyer's channel is refused", async () => {
  const { server, purchase } = await stage(direct);
  await server.buyer('alice', 'order/submit', purchase);
  const heard = listen(server, 'bob', 'App.User.alice');
  await expect.poll(() => heard).toMatchObject({ subscriptions: 0, events: [], errors: [{ status: 403 }] });
});

test('Echo hears the stock change', async () => {
  const { server, sessionId, purchase } = await stage(direct);
  const changes: unknown[] = [];
  const channel = connect(server, 'alice').channel(`session.${sessionId}`);
  channel.listen('StockChanged', (change: unknown) => changes.push(change));
  await new Promise((resolve) => channel.subscribed(resolve));
  await server.buyer('bob', 'order/submit', purchase);
  await expect
    .poll(() => changes)
    .toMatchObject([{ session_id: sessionId, status: 'active', items: [{ sku: 'PHONE', available: 4 }] }]);
});

// pusher-js waits 15 seconds if its first attempt finds the port closed.
test.for(['SIGTERM', 'SIGKILL'] as const)(
  'Echo returns after %s, and misses no win',
  { timeout: 60_000 },
  async (signal) => {
    const { server, purchase } = await stage(direct);
    const heard = listen(server, 'alice');
    await expect.poll(() => heard.subscriptions).toBe(1);
    await server.stop(signal);
    await server.launch();
    const { id } = await server.buyer('alice', 'order/submit', purchase);
    await expect
      .poll(() => heard, { timeout: 45_000 })
      .toMatchObject({ subscriptions: 2, events: [['checked', id, 'reserved']] });
  },
);
