import { SimpleGrid, Text } from '@mantine/core';
import { useAll } from '../api/hooks';
import type { Product, Sale } from '../api/types';
import { label } from '../text/labels';
import { t } from '../text/language';
import { atStake, count, money } from '../text/money';
import { windowOf } from '../text/time';
import { Form } from '../ui/Form';
import { Figure } from '../ui/layout';
import { Loaded } from '../ui/Loaded';

export function Publish({ onDone, ...sale }: Sale & { onDone: () => void }) {
  const { session, activity } = sale;
  return (
    <Loaded from={useAll<Product>(`product?session_id=${session.id}`)}>
      {(products) => (
        <Form path={`session/${session.id}/publish`} activity={activity} submit={label('publish')} onDone={onDone}>
          <Text fw={500}>
            {windowOf(sale)} · {activity.time_zone}
          </Text>
          <SimpleGrid cols={2}>
            <Figure name={t('Products', '商品数')} value={count(products.length)} />
            <Figure name={label('stock')} value={count(products.reduce((sum, { stock }) => sum + stock, 0))} />
          </SimpleGrid>
          <Figure
            name={t('Discount given if all sells', '全部售出的让利总额')}
            value={money(atStake(products), activity)}
          />
          <Text size="sm" c="gray.7">
            {t(
              'Buyers will see this session. It locks 30 minutes before it starts.',
              '发布后买家即可看到本场次，开场前 30 分钟起锁定。',
            )}
          </Text>
        </Form>
      )}
    </Loaded>
  );
}
