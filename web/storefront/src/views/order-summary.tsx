import type { Order } from '../../../client/src/index.js';
import { day, money, timeOfDay } from '../text/format.js';
import { useText } from '../text/index.js';

export function OrderSummary({ order }: { order: Order }) {
  const text = useText();
  const price = (amount: number) => money(amount, order.currency, order.currency_digits);
  return (
    <>
      {order.items.map(({ sku, title, quantity, unit_price }) => (
        <p class="row" key={sku}>
          <b>{title}</b>
          <span>
            {price(unit_price)} × {quantity}
          </span>
        </p>
      ))}
      <p class="row total">
        {text.total} <strong>{price(order.total)}</strong>
      </p>
      <p class="row small">
        <span>
          {text.orderNumber} {order.id}
        </span>
        <span>
          {day(order.created_at)} {timeOfDay(order.created_at)}
        </span>
      </p>
    </>
  );
}
