import { useId, useMemo, useState } from 'preact/hooks';
import type { Product, Session } from '../../../client/src/index.js';
import type { Availability } from '../state/offer.js';
import { money } from '../text/format.js';
import { useText } from '../text/index.js';
import { BuyBox } from './buy-box.js';

interface Props {
  product: Product;
  session: Session;
  availability: Availability;
}

/** Redrawn only when it changes, as each push and poll brings every product anew. */
export function ProductCard(props: Props) {
  return useMemo(() => <Card {...props} />, [JSON.stringify(props)]);
}

function Card({ product, session, availability }: Props) {
  const text = useText();
  const titleId = useId();
  const { sale_price, original_price, available, stock } = product;
  const price = (amount: number) => money(amount, product.currency, session.currency_digits);
  const limit = Math.min(product.limit_per_buyer ?? Infinity, session.limit_per_buyer ?? Infinity);
  return (
    <article class={`card ${availability}`} aria-labelledby={titleId}>
      <div class="picture">
        <Picture key={product.image_url} url={product.image_url} />
        {sale_price <= original_price * 0.99 && sale_price > 0 && (
          <span class="discount">{text.discount(sale_price / original_price)}</span>
        )}
      </div>
      <div class="about">
        <h2 id={titleId}>{product.title}</h2>
        <p class="prices">
          <span class="spoken">{text.salePrice}</span>
          <strong>{price(sale_price)}</strong>
          {sale_price < original_price && (
            <s>
              <span class="spoken">{text.originalPrice}</span> {price(original_price)}
            </s>
          )}
        </p>
        <div class="bar" aria-hidden="true">
          <div style={{ width: `${(100 * available) / (stock || 1)}%` }} />
        </div>
        <p class="stock">
          <span>{text.left(available, stock)}</span>
          {limit < Infinity && <span>{text.limit(limit)}</span>}
        </p>
        <BuyBox {...{ product, availability, limit, titleId }} hasLine={session.entry === 'queue'} />
      </div>
    </article>
  );
}

function Picture({ url }: { url: string | null }) {
  const [broken, setBroken] = useState(false);
  if (!url || broken) return <img class="missing" src="icon.svg" alt="" />;
  return <img src={url} alt="" loading="lazy" onError={() => setBroken(true)} />;
}
