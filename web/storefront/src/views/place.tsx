import type { Place } from '../../../client/src/index.js';
import { useText } from '../text/index.js';
import { locale } from '../text/language.js';

/** Not a live region, since a screen reader would read it out at every poll. */
export function PlaceInLine({ place: { position, ahead } }: { place: Place }) {
  const text = useText();
  if (position === null) return null;
  return (
    <dl class="place">
      <div>
        <dt>{text.yourPlace}</dt>
        <dd>{position.toLocaleString(locale())}</dd>
      </div>
      <div>
        <dt>{text.aheadOfYou}</dt>
        <dd>{ahead?.toLocaleString(locale())}</dd>
      </div>
    </dl>
  );
}
