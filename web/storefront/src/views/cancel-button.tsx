import { useRef } from 'preact/hooks';
import { useText } from '../text/index.js';

export function CancelButton({ busy, onCancel }: { busy: boolean; onCancel: () => void }) {
  const text = useText();
  const dialog = useRef<HTMLDialogElement>(null);
  const cancel = (event: MouseEvent) => {
    // The second half of a double tap on the button beneath is not consent.
    if (event.detail > 1) return;
    dialog.current?.close();
    onCancel();
  };
  return (
    <>
      <button class="button quiet" aria-disabled={busy} onClick={busy ? undefined : () => dialog.current?.showModal()}>
        {text.cancel}
      </button>
      <dialog ref={dialog} aria-label={text.cancel}>
        <p>{text.cancelWarning}</p>
        <button class="button" onClick={() => dialog.current?.close()}>
          {text.keep}
        </button>
        <button class="button quiet" onClick={cancel}>
          {text.cancelForSure}
        </button>
      </dialog>
    </>
  );
}
