import { Spoiler, Text } from '@mantine/core';
import { label } from '../text/labels';
import { t } from '../text/language';
import { time } from '../text/time';
import { Panel, Screen } from '../ui/layout';
import { PagedTable } from '../ui/PagedTable';

interface Entry {
  id: string;
  at: string;
  action: string;
  object_id: string;
  changes: Record<string, unknown>;
  override_reason: string | null;
}

function show(value: unknown): string {
  if (value && typeof value === 'object' && 'from' in value && 'to' in value)
    return `${show(value.from)} → ${show(value.to)}`;
  if (value === null) return '—';
  return typeof value === 'string' ? value : JSON.stringify(value);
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
              (entry) => (
                <Spoiler
                  maxHeight={52}
                  showLabel={t('More', '展开')}
                  hideLabel={t('Less', '收起')}
                  styles={{ control: { fontSize: 12 } }}
                >
                  {Object.entries(entry.changes).map(([name, value]) => (
                    <Text key={name} size="xs">
                      {label(name)}: {show(value)}
                    </Text>
                  ))}
                </Spoiler>
              ),
            ],
          ]}
        />
      </Panel>
    </Screen>
  );
}
