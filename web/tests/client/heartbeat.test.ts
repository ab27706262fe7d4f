import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { Seckill } from '../../client/src/index.js';

let sockets: QuietSocket[];

class QuietSocket {
  readonly OPEN = 1;
  readonly readyState = 1;
  readonly send = vi.fn();
  readonly close = vi.fn();
  onmessage?: (message: { data: string }) => void;
  onclose?: (close: { code: number }) => void;

  constructor() {
    sockets.push(this);
  }
}

async function connect() {
  const fetch = () => Promise.resolve(new Response('{"items":[],"next":null}'));
  const client = new Seckill({ url: 'http://127.0.0.1', fetch, WebSocket: QuietSocket as unknown as typeof WebSocket });
  client.watchProducts('s1', vi.fn());
  await vi.advanceTimersByTimeAsync(0);
  const data = { socket_id: '1.2', activity_timeout: 30 };
  sockets[0]?.onmessage?.({ data: JSON.stringify({ event: 'pusher:connection_established', data }) });
  return client;
}

beforeEach(() => {
  sockets = [];
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout', 'performance'] });
});

afterEach(() => vi.useRealTimers());

test('a silent connection is pinged, then replaced', async () => {
  await connect();
  await vi.advanceTimersByTimeAsync(30_000);
  expect(sockets[0]?.send).toHaveBeenCalledWith('{"event":"pusher:ping","data":{}}');
  await vi.advanceTimersByTimeAsync(13_000);
  expect(sockets).toHaveLength(2);
});

test('a connection closed for its quota does not come back', async () => {
  await connect();
  sockets[0]?.onclose?.({ code: 4004 });
  await vi.advanceTimersByTimeAsync(60_000);
  expect(sockets).toHaveLength(1);
});

test('closing leaves no socket and no timer', async () => {
  (await connect()).close();
  await vi.advanceTimersByTimeAsync(0);
  expect(sockets[0]?.close).toHaveBeenCalled();
  expect(vi.getTimerCount()).toBe(0);
});
