import type { ActivityTerms, ProductTerms, SessionTerms } from '../../client/src/api.generated.js';
import type { Purchase } from '../../client/src/index.js';
import type { Server } from './server.js';

export interface SaleSettings {
  startsIn?: number;
  activity?: ActivityTerms;
  session?: SessionTerms;
  product?: ProductTerms;
}

export interface Sale {
  sessionId: string;
  productId: string;
  /** One phone. */
  purchase: Purchase;
}

/** Publishes an hour's session of five phones at 5000 each, open unless `startsIn` gives the seconds until it is. */
export async function openSale(server: Server, settings: SaleSettings = {}): Promise<Sale> {
  const { startsIn = -1, session, product } = settings;
  const activity = await server.admin('activity', { title: 'Summer sale', ...settings.activity });
  const window = { starts_at: server.after(startsIn), ends_at: server.after(startsIn + 3600) };
  const { id: sessionId } = await server.admin('session', { activity_id: activity.id, ...window, ...session });
  const phone = { sku: 'PHONE', title: '手机', original_price: 9000, sale_price: 5000, stock: 5 };
  const { id: productId } = await server.admin('product', { session_id: sessionId, ...phone, ...product });
  await server.admin(`session/${sessionId}/publish`);
  return { sessionId, productId, purchase: { session_id: sessionId, items: [{ sku: 'PHONE', quantity: 1 }] } };
}
