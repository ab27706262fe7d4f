import type { Order } from '../../../client/src/index.js';
import { useText } from '../text/index.js';

const fields = ['name', 'phone', 'address'] as const;

export function Delivery({ order }: { order: Order }) {
  const text = useText();
  const lines = fields.map((field) => order.details?.[field]).filter((line) => typeof line === 'string');
  if (lines.length === 0) return null;
  return (
    <section class="panel">
      <h2>{text.delivery}</h2>
      <p class="lines">{lines.join('\n')}</p>
    </section>
  );
}

/** The inputs' names are the keys of the order's `details`. */
export function DeliveryFields() {
  const text = useText();
  const filled = { required: true, pattern: '.*\\S.*' };
  return (
    <section class="panel">
      <h2>{text.delivery}</h2>
      <label>
        {text.field.name}
        <input name="name" autocomplete="name" maxLength={80} {...filled} />
      </label>
      <label>
        {text.field.phone}
        <input name="phone" type="tel" autocomplete="tel" maxLength={30} {...filled} />
      </label>
      <label>
        {text.field.address}
        <input name="address" autocomplete="street-address" maxLength={300} {...filled} />
      </label>
    </section>
  );
}
