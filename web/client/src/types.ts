// The server's objects as it sends them: money in minor units, times in RFC 3339.

export interface Session {
  id: string;
  activity_id: string;
  activity_title: string;
  title: string | null;
  status: 'pending' | 'active' | 'sold_out' | 'ended';
  paused: boolean;
  starts_at: string;
  ends_at: string;
  time_zone: string;
  /** How many of a price's digits follow the decimal point. */
  currency_digits: number;
  entry: 'link' | 'direct' | 'queue';
  limit_per_buyer: number | null;
}

export interface Product {
  session_id: string;
  sku: string;
  shop_product_id: string | null;
  title: string;
  image_url: string | null;
  original_price: number;
  sale_price: number;
  currency: string;
  stock: number;
  available: number;
  limit_per_buyer: number | null;
  status: 'pending' | 'active' | 'sold_out' | 'paused' | 'ended';
  may_return?: boolean;
}

export interface Line {
  sku: string;
  quantity: number;
}

export interface Purchase {
  session_id: string;
  items: Line[];
  /** The total that the buyer was shown. */
  expected_total?: number;
}

export type OrderStatus =
  'reserved' | 'confirmed' | 'paid' | 'expired' | 'cancelled' | 'refund_due' | 'refunded' | 'rejected';

export interface Order {
  id: string;
  version: number;
  status: OrderStatus;
  buyer: string;
  session_id: string;
  items: (Line & { title: string; unit_price: number })[];
  total: number;
  currency: string;
  /** How many of an amount's digits follow the decimal point. A browser's own figure can differ, as for IDR. */
  currency_digits: number;
  created_at: string;
  expires_at: string;
  details?: Record<string, unknown>;
  shop_order_id?: string;
  payment_id?: string;
  paid_at?: string;
  refunds?: { refund_id: string; restock: boolean; items: Line[]; amount: number; at: string }[];
  reason?: string;
}

export interface QueuedOrder {
  id: string;
  status: 'queued';
}

export interface Pass {
  pass: string;
  expires_at: string;
}

/** The answer to entering while the buyer's turn has not come. */
export interface Standing {
  position: number | null;
  retry_after: number;
  serving: number;
  all_held: boolean;
}

export interface Problem {
  code: string;
  title?: string;
  detail?: string;
  field?: string;
  now?: string;
  starts_at?: string;
  total?: number;
  order_id?: string;
  sku?: string;
  may_return?: boolean;
}

export interface Abortable {
  signal?: AbortSignal;
}

/** Gives the buyer's token, or null when nobody is signed in. `refresh` means that the last one was refused. */
export type TokenSource = (request: { refresh: boolean }) => string | null | Promise<string | null>;

export type KeyStorage = Pick<Storage, 'getItem' | 'setItem'>;
