import { onTestFinished } from 'vitest';
import NodeWebSocket from 'ws';
import { type KeyStorage, type Options, type Order, type Outcome, Seckill } from '../../client/src/index.js';
import { Network } from './network.js';
import { openSale, type SaleSettings } from './sale.js';
import { Server } from './server.js';

export const direct: SaleSettings = { session: { entry: 'direct' } };

/** A server with a sale, for one test. `visit` loads a page in Alice's browser, whose storage outlives the page. */
export async function stage(settings: SaleSettings = {}, flags: string[] = []) {
  const server = await Server.start(flags);
  onTestFinished(() => server.close());
  const network = new Network();
  const saved = new Map<string, string>();
  const storage: KeyStorage = {
    getItem: (name) => saved.get(name) ?? null,
    setItem: (name, text) => void saved.set(name, text),
  };
  const visit = (options: Options = {}) => {
    const client = new Seckill({
      url: server.url,
      token: () => server.token('alice'),
      fetch: network.fetch,
      storage,
      WebSocket: NodeWebSocket as unknown as typeof WebSocket,
      ...options,
    });
    onTestFinished(() => client.close());
    return client;
  };
  return { server, network, visit, ...(await openSale(server, settings)) };
}

export function won(outcome: Outcome): Order {
  if (outcome.kind !== 'won') throw new Error(`Expected a win: ${JSON.stringify(outcome)}`);
  return outcome.order;
}
