import { useLayoutEffect, useState } from 'preact/hooks';
import type { Product } from '../../../client/src/index.js';
import { type Attempt, attempts, buy, keyOf, setAttempt } from '../state/attempts.js';
import { token } from '../state/buyer.js';
import { type Answer, answerOf, type Availability, isPassing } from '../state/offer.js';
import { isHeld, orders } from '../state/orders.js';
import { signInAddress } from '../state/shop.js';
import { useStore } from '../state/store.js';
import { timeOfDay } from '../text/format.js';
import { useText } from '../text/index.js';
import { Link } from './parts.js';

const maxChoices = 99;

interface Props {
  product: Product;
  availability: Availability;
  limit: number;
  titleId: string;
}

export function BuyBox({ product, availability, limit, titleId }: Props) {
  const text = useText();
  const { session_id, sku } = product;
  const key = keyOf(session_id, sku);
  const attempt = useStore(attempts)[key];
  const signedIn = useStore(token);
  const [wish, setWish] = useState(1);
  const held = useStore(orders).find(
    (order) => isHeld(order) && order.session_id === session_id && order.items.some((item) => item.sku === sku),
  );

  useLayoutEffect(() => {
    if (attempt && isPassing(attempt)) setAttempt(key);
  }, [availability]);

  if (held && signedIn) {
    return (
      <div class="buy">
        <p class="answer yours" role="status">
          {text.yoursUntil(timeOfDay(held.expires_at))}
        </p>
        <Link to={{ order: held.id }} class="button good" aria-describedby={titleId}>
          {text.checkOut}
        </Link>
      </div>
    );
  }

  const most = Math.max(1, Math.min(limit, product.available, maxChoices));
  const quantity = Math.min(wish, most);
  const action = actionOf(availability, attempt, !!signedIn);
  const answer = attempt ? answerOf(attempt) : standingAnswer(availability);
  const act = {
    open: () => void buy({ session_id, items: [{ sku, quantity }], expected_total: quantity * product.sale_price }),
    // The same basket repeats its key. Another quantity would be a second purchase.
    undecided: () => void (attempt && buy(attempt.purchase, 'checking')),
    signIn: signInAddress() ? () => location.assign(signInAddress() ?? '') : undefined,
  }[action as string];

  return (
    <div class="buy">
      <p class={`answer ${answer ?? ''}`} role="status">
        {answer && text.answer[answer]}
      </p>
      {most > 1 && (action === 'open' || action === 'not_started') && (
        <select aria-label={text.quantity} value={quantity} onChange={(event) => setWish(+event.currentTarget.value)}>
          {Array.from({ length: most }, (_, index) => (
            <option value={index + 1}>{index + 1}</option>
          ))}
        </select>
      )}
      {/* Not `disabled`, which would drop the focus of a buyer who is waiting on it for the opening. */}
      <button class="button" aria-disabled={!act} aria-describedby={titleId} onClick={act}>
        {text.action[action]}
      </button>
    </div>
  );
}

function actionOf(availability: Availability, attempt: Attempt | undefined, signedIn: boolean) {
  if (!signedIn) return availability === 'open' || availability === 'not_started' ? 'signIn' : availability;
  const kind = attempt?.state.kind;
  return kind === 'running' || kind === 'undecided' ? kind : availability;
}

/** For the states that a button's label does not explain. */
function standingAnswer(availability: Availability): Answer | undefined {
  return availability === 'all_held' || availability === 'paused' ? availability : undefined;
}
