import type { Order } from '../../../client/src/index.js';
import { seckill, token } from './buyer.js';
import { Store } from './store.js';

/** Newest first. */
export const orders = new Store<Order[]>([]);

export function isHeld({ status }: Order): boolean {
  return status === 'reserved' || status === 'confirmed';
}

/** Replies and pushes may cross, so only a newer version is taken. */
export function accept(order: Order): void {
  if (orders.value.some(({ id, version }) => id === order.id && version >= order.version)) return;
  const others = orders.value.filter(({ id }) => id !== order.id);
  orders.set([order, ...others].sort((a, b) => Date.parse(b.created_at) - Date.parse(a.created_at)));
}

export async function fetchOrder(id: string): Promise<void> {
  const order = await seckill.order(id);
  if (order.status !== 'queued') accept(order);
}

export function followOrders(): void {
  token.subscribe(seckill.watchOrders(accept));
}
