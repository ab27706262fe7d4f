export interface Page<T> {
  items: T[];
  next: string | null;
}

export interface Activity {
  id: string;
  title: string;
  description: string | null;
  currency: string;
  currency_digits: number;
  time_zone: string;
  enabled: boolean;
  status: string;
}

export interface Session {
  id: string;
  activity_id: string;
  title: string | null;
  starts_at: string;
  ends_at: string;
  enabled: boolean;
  status: string;
  locked: boolean;
  settled: boolean;
  entry: 'link' | 'direct' | 'queue';
  admit_per_second: number;
}

export interface Board {
  serving: number;
  waiting: number;
  open_turns: number;
  seed_commitment: string;
  seed: string | null;
}

export interface Offer {
  sku: string;
  title: string;
  original_price: number;
  sale_price: number;
  stock: number;
}

export interface Level {
  available: number;
  held: number;
  sold: number;
}

export interface Product extends Offer, Level {
  id: string;
  price_rate: number | null;
  image_url: string | null;
  limit_per_buyer: number | null;
  enabled: boolean;
}

/** A session, with the activity that gives it a currency and a zone. */
export interface Sale {
  activity: Activity;
  session: Session;
}

export interface PriceFinding extends Offer {
  detail: string;
}

export interface Problem {
  code: string;
  title?: string;
  detail?: string;
  field?: string;
  products?: PriceFinding[];
  errors?: { row: number; column: string | null; detail: string }[];
}

export interface ImportReport {
  created: number;
  updated: number;
  unchanged: number;
  ignored_columns?: string[];
  rows?: (Offer & { row: number; action: string; limit_per_buyer: number | null; price_warning?: string })[];
}

export interface Totals extends Level {
  revenue: number;
  units_paid: number;
  stock: number;
  sold_out_after_ms: number | null;
}

export interface ActivityTotals extends Totals {
  activity_id: string;
  title: string;
  currency: string;
}

export interface Statistics extends ActivityTotals {
  funnel: Record<'views' | 'attempts' | 'reserved' | 'confirmed' | 'paid', number> & {
    outcomes: Record<string, number>;
  };
  orders: Record<string, number>;
  products: (Totals & { sku: string; title: string })[];
  stock_over_time: (Level & { at: string })[];
  settlements: { number: number; settled_at: string; items: { sku: string; sold: number; returned: number }[] }[];
}

export interface Order {
  id: string;
  buyer: string;
  session_id: string;
  status: string;
  created_at: string;
  total: number;
  currency: string;
  currency_digits: number;
  items: { sku: string; title: string; quantity: number; unit_price: number }[];
  shop_order_id?: string;
  payment_id?: string;
  reason?: string;
  details?: object;
  refunds?: { refund_id: string; amount: number }[];
  history?: { type: string; at: string; by: string }[];
}
