import { useEffect, useState } from 'preact/hooks';
import type { Product, Session } from '../../../client/src/index.js';
import { stalePrices } from '../state/attempts.js';
import { seckill } from '../state/buyer.js';
import { availabilityOf } from '../state/offer.js';
import type { Phase } from '../state/sessions.js';
import { useStore } from '../state/store.js';
import { useText } from '../text/index.js';
import { Empty } from './parts.js';
import { ProductCard } from './product-card.js';

export function Products({ session, phase }: { session: Session; phase: Phase }) {
  const text = useText();
  const [products, setProducts] = useState<Product[]>();
  const [failing, setFailing] = useState(false);
  useEffect(
    () => seckill.watchProducts(session.id, setProducts, { onError: () => setFailing(true) }),
    [session.id, useStore(stalePrices)],
  );

  const openAtServer = products?.some(({ status }) => status === 'active');
  useEffect(() => {
    if (openAtServer && phase === 'pending') seckill.clock.distrust();
  }, [openAtServer, phase]);

  if (!products) return <Empty>{failing ? text.unreachable : text.loading}</Empty>;
  if (products.length === 0) return <Empty>{text.noProducts}</Empty>;
  return (
    <div class="products">
      {products.map((product) => (
        <ProductCard key={product.sku} {...{ product, session }} availability={availabilityOf(product, phase)} />
      ))}
    </div>
  );
}
