import type { Totals } from '../api/types';
import { label } from '../text/labels';
import { count, type Currency, money } from '../text/money';
import { duration } from '../text/time';
import type { Column } from '../ui/DataTable';

export const totalsColumns = <T extends Totals>(currencyOf: (row: T) => Currency | undefined): Column<T>[] => [
  [
    label('revenue'),
    (row) => {
      const currency = currencyOf(row);
      return currency && money(row.revenue, currency);
    },
  ],
  ...(['units_paid', 'held', 'available'] as const).map((name): Column<T> => [label(name), (row) => count(row[name])]),
  [label('sold_out_after_ms'), (row) => duration(row.sold_out_after_ms)],
];
