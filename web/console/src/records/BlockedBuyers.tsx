import { Group, TextInput } from '@mantine/core';
import { useState } from 'react';
import { write } from '../api/http';
import type { Block } from '../api/types';
import { label } from '../text/labels';
import { t } from '../text/language';
import { time } from '../text/time';
import { ActionButton } from '../ui/buttons';
import { Panel, Screen } from '../ui/layout';
import { PagedTable } from '../ui/PagedTable';

const pathOf = (buyer: string) => `block/${encodeURIComponent(buyer)}`;

export function BlockedBuyers() {
  const [buyer, setBuyer] = useState('');
  return (
    <Screen
      title={t('Blocked buyers', '黑名单')}
      about={t(
        'They cannot make new orders. Those that they have go on.',
        '被拉黑的买家无法再下单，已有订单不受影响。',
      )}
    >
      <Panel>
        <Group align="end" mb="md" gap="xs">
          <TextInput
            label={t('Buyer ID', '买家 ID')}
            value={buyer}
            onChange={(event) => setBuyer(event.target.value)}
          />
          <ActionButton
            variant="filled"
            disabled={!buyer.trim()}
            action={() => write('PUT', pathOf(buyer.trim())).then(() => setBuyer(''))}
          >
            {label('block')}
          </ActionButton>
        </Group>
        <PagedTable<Block>
          path="block"
          columns={[
            [label('buyer'), (row) => row.buyer],
            [label('time'), (row) => time(row.blocked_at)],
            [
              '',
              (row) => (
                <ActionButton size="xs" action={() => write('DELETE', pathOf(row.buyer))}>
                  {label('unblock')}
                </ActionButton>
              ),
            ],
          ]}
        />
      </Panel>
    </Screen>
  );
}
