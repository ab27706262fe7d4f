import { label } from '../text/labels';
import { t } from '../text/language';
import type { Field } from '../ui/fields';

const limit: Field = { name: 'limit_per_buyer', kind: 'number', hint: t('Blank for no limit', '留空表示不限') };

// Some browsers still list these zones under their former names.
const renamedZones: Record<string, string> = {
  'Africa/Asmera': 'Africa/Asmara',
  'America/Godthab': 'America/Nuuk',
  'Asia/Calcutta': 'Asia/Kolkata',
  'Asia/Katmandu': 'Asia/Kathmandu',
  'Asia/Rangoon': 'Asia/Yangon',
  'Asia/Saigon': 'Asia/Ho_Chi_Minh',
  'Atlantic/Faeroe': 'Atlantic/Faroe',
  'Europe/Kiev': 'Europe/Kyiv',
};
const presentName = (zone: string) => renamedZones[zone] ?? zone;

export const newActivity = {
  currency: 'CNY',
  time_zone: presentName(Intl.DateTimeFormat().resolvedOptions().timeZone),
  min_price_rate: 0.2,
};

export const activityFields = (zone: string): Field[] => [
  { name: 'title', required: true },
  { name: 'description' },
  { name: 'currency', required: true, hint: t('Such as CNY or USD', '如 CNY、USD') },
  {
    name: 'time_zone',
    options: [...new Set([zone, 'UTC', ...Intl.supportedValuesOf('timeZone').map(presentName).sort()])].map(
      (value) => ({
        value,
        label: value,
      }),
    ),
  },
  { name: 'starts_at', kind: 'time' },
  { name: 'ends_at', kind: 'time' },
  limit,
  {
    name: 'min_price_rate',
    kind: 'number',
    required: true,
    hint: t(
      '0.2 questions a price under 20% of the original or of the former price',
      '0.2 表示低于原价或修改前价格的 20% 时需要确认',
    ),
  },
];

export const newSession = {
  entry: 'link',
  admit_per_second: 100,
  pass_seconds: 120,
  checkout_seconds: 300,
  payment_seconds: 900,
  max_abandoned: 3,
};

export const admitRate: Field = {
  name: 'admit_per_second',
  kind: 'number',
  required: true,
  hint: t('How fast a queue lets buyers in', '排队入场时的放行速度'),
};

export const sessionFields: Field[] = [
  { name: 'title' },
  limit,
  { name: 'starts_at', kind: 'time', required: true },
  { name: 'ends_at', kind: 'time', required: true },
  { name: 'entry', options: ['link', 'direct', 'queue'].map((value) => ({ value, label: label(value) })) },
  admitRate,
  { name: 'pass_seconds', kind: 'number', required: true },
  { name: 'checkout_seconds', kind: 'number', required: true },
  { name: 'payment_seconds', kind: 'number', required: true },
  { ...limit, name: 'max_abandoned' },
  { name: 'release_on_disconnect_seconds', kind: 'number', hint: t('Blank to keep the order', '留空表示不释放') },
];

export const newProduct = { limit_per_buyer: 1, sort_order: 0 };

export const productFields: Field[] = [
  { name: 'sku', required: true },
  { name: 'title', required: true },
  { name: 'original_price', kind: 'money', required: true },
  { name: 'stock', kind: 'number', required: true },
  { name: 'sale_price', kind: 'money', replaces: 'price_rate' },
  {
    name: 'price_rate',
    replaces: 'sale_price',
    kind: 'number',
    hint: t('Instead of a sale price: 0.8 is 20% off', '与秒杀价二选一：0.8 即八折'),
  },
  limit,
  { name: 'sort_order', kind: 'number', required: true },
  { name: 'image_url' },
  { name: 'shop_product_id' },
];
