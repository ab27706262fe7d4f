import { Alert, Text } from '@mantine/core';
import type { Problem } from '../api/types';
import { label } from '../text/labels';
import { t } from '../text/language';
import { atStake, type Currency, money } from '../text/money';
import { explain, translate } from '../text/problems';
import { DataTable } from './DataTable';

export const canOverride = (problem?: Problem) => problem?.code === 'locked' || problem?.code === 'price_guard';

export function ProblemAlert({ problem, currency }: { problem: Problem; currency?: Currency }) {
  const { errors, products, detail } = problem;
  return (
    <Alert
      color={canOverride(problem) ? 'orange' : 'red'}
      styles={{ title: { color: 'inherit' }, body: { minWidth: 0 } }}
      title={explain(problem)}
    >
      {errors && (
        <DataTable
          rows={errors}
          columns={[
            [label('row'), (error) => error.row],
            [t('Column', '列'), (error) => error.column],
            [t('Problem', '问题'), (error) => translate(error.detail)],
          ]}
        />
      )}
      {products && problem.code === 'locked' && (
        <Text size="sm" fw={600}>
          {explain({ code: 'price_guard' })}
        </Text>
      )}
      {products && currency && (
        <DataTable
          rows={products}
          pageSize={10}
          columns={[
            [
              label('product'),
              (finding) => (
                <>
                  {finding.title} ({finding.sku})
                  <Text size="xs" c="red.9">
                    {translate(finding.detail)}
                  </Text>
                </>
              ),
            ],
            [label('original_price'), (finding) => money(finding.original_price, currency)],
            [label('sale_price'), (finding) => money(finding.sale_price, currency)],
            [t('At stake', '让利金额'), (finding) => money(atStake([finding]), currency)],
          ]}
        />
      )}
      {!errors && !canOverride(problem) && detail && translate(detail)}
    </Alert>
  );
}
