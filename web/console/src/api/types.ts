import type * as api from '../../../client/src/api.generated';

export type {
  Activity,
  ActivityTotals,
  Block,
  Board,
  Delivery,
  ImportReport,
  LogEntry,
  Order,
  OrderWithHistory,
  Product,
  Session,
  Statistics,
  Switch,
  Totals,
  WebhookState,
} from '../../../client/src/api.generated';
export type { Page } from '../../../client/src/page';
export type { Problem } from '../../../client/src/types';

export type Offer = Pick<api.Product, 'sku' | 'title' | 'original_price' | 'sale_price' | 'stock'>;

export type PriceFinding = NonNullable<api.Problem['products']>[number];

/** A session, with the activity that gives it a currency and a zone. */
export interface Sale {
  activity: api.Activity;
  session: api.Session;
}
