import { Button, Code, Group, SimpleGrid, Stack, Text } from '@mantine/core';
import { useRead } from '../api/hooks';
import { write } from '../api/http';
import type { Board, Session } from '../api/types';
import { admitRate } from '../catalog/fields';
import { label } from '../text/labels';
import { t } from '../text/language';
import { count } from '../text/money';
import { ActionButton, DialogButton } from '../ui/buttons';
import { Form } from '../ui/Form';
import { Figure, Panel } from '../ui/layout';
import { Loaded } from '../ui/Loaded';

export function SwitchToQueue({ id }: Session) {
  return (
    <ActionButton action={() => write('PUT', `session/${id}`, { entry: 'queue' })}>
      {t('Switch to queue', '改为排队')}
    </ActionButton>
  );
}

export function WaitingLine(session: Session) {
  return (
    <Panel title={t('Waiting line', '排队情况')} actions={<RateControl {...session} />}>
      <Loaded from={useRead<Board>(`session/${session.id}/queue`, 1000)}>
        {(board) => (
          <Stack gap="xs">
            <SimpleGrid cols={{ base: 2, md: 4 }}>
              <Figure name={t('Serving', '已叫到')} value={count(board.serving)} />
              <Figure name={t('Waiting', '等待人数')} value={count(board.waiting)} />
              <Figure name={t('Open turns', '已放行未下单')} value={count(board.open_turns)} />
              <Figure name={label('admit_per_second')} value={count(session.admit_per_second)} />
            </SimpleGrid>
            <Hex name={t('Seed commitment', '种子承诺值')} value={board.seed_commitment} />
            <Hex name={t('Seed', '抽签种子')} value={board.seed} />
          </Stack>
        )}
      </Loaded>
    </Panel>
  );
}

function RateControl(session: Session) {
  const path = `session/${session.id}`;
  const rate = session.admit_per_second;
  const setRate = (admit_per_second: number) => write('PUT', path, { admit_per_second });
  return (
    <Button.Group>
      <ActionButton px="sm" disabled={rate === 1} action={() => setRate(Math.ceil(rate / 2))}>
        {t('Halve', '减半')}
      </ActionButton>
      <ActionButton px="sm" action={() => setRate(rate * 2)}>
        {t('Double', '加倍')}
      </ActionButton>
      <DialogButton px="sm" name={t('Set rate', '设置速度')}>
        {(close) => <Form method="PUT" path={path} fields={[admitRate]} initial={session} onDone={close} />}
      </DialogButton>
    </Button.Group>
  );
}

function Hex({ name, value }: { name: string; value: string | null }) {
  return (
    <Group gap="0 8px" role="group" aria-label={name}>
      <Text size="sm" c="gray.7">
        {name}
      </Text>
      {value ? (
        <Code style={{ overflowWrap: 'anywhere' }}>{value}</Code>
      ) : (
        <Text size="sm">{t('Shown at the opening', '开场时公布')}</Text>
      )}
    </Group>
  );
}
