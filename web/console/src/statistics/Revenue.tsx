import { useAll } from '../api/hooks';
import type { Activity, ActivityTotals } from '../api/types';
import { label } from '../text/labels';
import { t } from '../text/language';
import { Panel, Screen, To } from '../ui/layout';
import { PagedTable } from '../ui/PagedTable';
import { totalsColumns } from './columns';

export function Revenue() {
  const { data: activities } = useAll<Activity>('activity');
  return (
    <Screen
      title={t('Statistics', '数据统计')}
      about={t('Revenue is of paid orders, less their refunds.', '销售额为已支付订单金额减去退款。')}
    >
      <Panel title={t('Revenue by activity', '各活动销售额')}>
        <PagedTable<ActivityTotals>
          path="stats"
          columns={[
            [label('activity'), (row) => <To href={`/activities/${row.activity_id}`}>{row.title}</To>],
            ...totalsColumns<ActivityTotals>((row) => activities?.find(({ id }) => id === row.activity_id)),
          ]}
        />
      </Panel>
    </Screen>
  );
}
