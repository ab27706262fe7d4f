import type { Order } from '../../../client/src/index.js';
import { seckill, token } from './buyer.js';
import { Store } from './store.js';

/** Newest first. */
export const orders = new Store<Order[]>([]);

export { isHeld } from '../../../client/src/outcome.js';

/** Replies and pushes may cross, so the newer version is kept. A push has no `details`, so those come from either. */
export function accept(order: Order): void {
  const known = orders.value.find(({ id }) => id === order.id) ?? order;
  const [older, newer] = known.version > order.version ? [order, known] : [known, order];
  const merged = { ...newer, details: newer.details ?? older.details };
  const others = orders.value.filter(({ id }) => id !== order.id);
  orders.set([merged, ...others].sort((a, b) => Date.parse(b.created_at) - Date.parse(a.created_at)));
}

export async function fetchOrder(id: string): Promise<void> {
  const order = await seckill.order(id);
  if (order.status !== 'queued') accept(order);
}

export function followOrders(): void {
  token.subscribe(seckill.watchOrders(accept));
}
