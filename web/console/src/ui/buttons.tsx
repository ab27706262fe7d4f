import { Button, type ButtonProps, Modal } from '@mantine/core';
import { useDisclosure } from '@mantine/hooks';
import { notifications } from '@mantine/notifications';
import { type ReactNode, useRef, useState } from 'react';
import { problemOf } from '../api/http';
import { t } from '../text/language';
import { explainInLine } from '../text/problems';

export const notifyFailure = (error: unknown) =>
  notifications.show({ color: 'red', message: explainInLine(problemOf(error)) });

/** Acts in one tap. */
export function ActionButton({ action, ...button }: ButtonProps & { action: () => Promise<unknown> }) {
  const [busy, setBusy] = useState(false);
  const act = () => {
    setBusy(true);
    action()
      .catch(notifyFailure)
      .finally(() => setBusy(false));
  };
  return <Button variant="default" {...button} loading={busy} onClick={act} />;
}

/** The dialog's contents start afresh each time it opens. */
export function DialogButton({
  name,
  title = name,
  wide,
  children,
  ...button
}: Omit<ButtonProps, 'children'> & {
  name: string;
  title?: string;
  wide?: boolean;
  children: (close: () => void) => ReactNode;
}) {
  const opener = useRef<HTMLButtonElement>(null);
  // A dialog that is unmounted cannot give the focus back itself.
  const [opened, { open, close }] = useDisclosure(false, { onClose: () => setTimeout(() => opener.current?.focus()) });
  return (
    <>
      <Button variant="default" {...button} ref={opener} onClick={open}>
        {name}
      </Button>
      {opened && (
        <Modal
          opened
          onClose={close}
          title={<b>{title}</b>}
          size={wide ? 960 : 'lg'}
          closeOnClickOutside={false}
          closeButtonProps={{ 'aria-label': t('Close', '关闭') }}
        >
          {children(close)}
        </Modal>
      )}
    </>
  );
}
