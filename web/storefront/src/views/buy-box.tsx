import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { Product } from '../../../client/src/index.js';
import { type Attempt, attempts, buy, keyOf, setAttempt, stopWaiting } from '../state/attempts.js';
import { token } from '../state/buyer.js';
import { type Answer, answerOf, type Availability, isPassing } from '../state/offer.js';
import { isHeld, orders } from '../state/orders.js';
import { signInAddress } from '../state/shop.js';
import { usePart, useStore } from '../state/store.js';
import { timeOfDay } from '../text/format.js';
import { useText } from '../text/index.js';
import { Link } from './parts.js';
import { PlaceInLine } from './place.js';

const maxChoices = 99;

interface Props {
  product: Product;
  availability: Availability;
  limit: number;
  titleId: string;
  hasLine: boolean;
}

export function BuyBox({ product, availability, limit, titleId, hasLine }: Props) {
  const text = useText();
  const { session_id, sku } = product;
  const key = keyOf(session_id, sku);
  const attempt = usePart(attempts, (all) => all[key]);
  const signedIn = useStore(token);
  const [wish, setWish] = useState(1);
  const button = useRef<HTMLButtonElement>(null);
  const place = attempt?.state.kind === 'running' ? attempt.state.place : undefined;
  const held = usePart(orders, (all) =>
    all.find(
      (order) => isHeld(order) && order.session_id === session_id && order.items.some((item) => item.sku === sku),
    ),
  );

  useLayoutEffect(() => {
    if (attempt && isPassing(attempt)) setAttempt(key);
  }, [availability]);

  // The line is the session's, and goes on for other products after this one has gone.
  useLayoutEffect(() => {
    if (attempt && place && availability === 'gone') void stopWaiting(attempt.purchase);
  }, [availability, !place]);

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
  const offered = hasLine ? offerWithLine(availability, attempt) : availability;
  const action = place ? 'waiting' : actionOf(offered, attempt, !!signedIn);
  const answer = attempt ? answerOf(attempt, availability) : standingAnswer(availability, hasLine);
  const start = () =>
    void buy({ session_id, items: [{ sku, quantity }], expected_total: quantity * product.sale_price });
  const act = {
    open: start,
    join: start,
    undecided: () => void (attempt && buy(attempt.purchase, { resume: true })),
    signIn: signInAddress() ? () => location.assign(signInAddress() ?? '') : undefined,
  }[action as string];

  return (
    <div class="buy">
      {place && <PlaceInLine place={place} />}
      <p class={`answer ${answer ?? ''}`} role="status">
        {answer && text.answer[answer]}
      </p>
      {most > 1 && canChoose(action) && (
        <select aria-label={text.quantity} value={quantity} onChange={(event) => setWish(+event.currentTarget.value)}>
          {Array.from({ length: most }, (_, index) => (
            <option value={index + 1}>{index + 1}</option>
          ))}
        </select>
      )}
      {/* Not `disabled`, which would drop the focus of a buyer who is waiting on it for the opening. */}
      <button ref={button} class="button" aria-disabled={!act} aria-describedby={titleId} onClick={act}>
        {text.action[action]}
      </button>
      {attempt && place && (
        <button
          class="plain"
          aria-describedby={titleId}
          onClick={(event) => {
            // This can appear under the second half of a double click on joining.
            if (event.detail > 1) return;
            button.current?.focus();
            void stopWaiting(attempt.purchase);
          }}
        >
          {text.stopWaiting}
        </button>
      )}
    </div>
  );
}

function offerWithLine(availability: Availability, attempt?: Attempt): Availability | 'join' {
  // The line hears that the last unit is paid for before the listing does.
  if (availability === 'all_held' && attempt?.state.kind === 'sold_out' && !attempt.state.mayReturn) return 'gone';
  return ['not_started', 'open', 'all_held'].includes(availability) ? 'join' : availability;
}

function canChoose(action: string): boolean {
  return ['open', 'not_started', 'join'].includes(action);
}

function actionOf(offered: Availability | 'join', attempt: Attempt | undefined, signedIn: boolean) {
  if (!signedIn) return canChoose(offered) ? 'signIn' : offered;
  const kind = attempt?.state.kind;
  return kind === 'running' || kind === 'undecided' ? kind : offered;
}

/** For the states that a button's label does not explain. */
function standingAnswer(availability: Availability, hasLine: boolean): Answer | undefined {
  if (hasLine && availability === 'not_started') return 'draw';
  return availability === 'all_held' || availability === 'paused' ? availability : undefined;
}
