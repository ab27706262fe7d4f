import { Text } from '@mantine/core';
import { label } from '../text/labels';
import { t } from '../text/language';
import { time } from '../text/time';
import { Panel, Screen } from '../ui/layout';
import { PagedTable } from '../ui/PagedTable';
import { type Changes, FieldChanges, ImportChanges } from './changes';

interface Entry {
  id: string;
  at: string;
  action: string;
  object_id: string;
  changes: Changes;
  override_reason: string | null;
}

export function ChangeLog() {
  return (
    <Screen
      title={t('Change log', '操作日志')}
      about={t(
        'Newest first, in your own time zone. Prices are in minor units, such as cents.',
        '按本机时区倒序排列，价格以最小货币单位（如分）记录。',
      )}
    >
      <Panel>
        <PagedTable<Entry>
          path="log"
          columns={[
            [
              t('Action', '操作'),
              (entry) => (
                <>
                  {entry.action.split('.').map(label).join(' · ')}
                  <Text size="xs" c="gray.7">
                    {entry.object_id}
                  </Text>
                </>
              ),
            ],
            [label('time'), (entry) => time(entry.at)],
            [label('override_reason'), (entry) => entry.override_reason ?? '—'],
            [
              '',
              ({ action, changes }) =>
                action === 'product.import' ? <ImportChanges changes={changes} /> : <FieldChanges changes={changes} />,
            ],
          ]}
        />
      </Panel>
    </Screen>
  );
}
