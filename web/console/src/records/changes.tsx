import { Spoiler, Text } from '@mantine/core';
import type { ImportReport, LogEntry } from '../api/types';
import { summary } from '../import/Preview';
import { label } from '../text/labels';
import { t } from '../text/language';
import { count } from '../text/money';
import { DialogButton } from '../ui/buttons';
import { DataTable } from '../ui/DataTable';

type Changes = LogEntry['changes'];

/** A large import has several entries, and only the first has the counts. One of release 0.1.0 has no products. */
interface Imported extends Partial<Pick<ImportReport, 'created' | 'updated' | 'unchanged'>> {
  products?: { id: string; sku: string; changes: Changes }[];
}

const productsInRow = 3;

function show(value: unknown): string {
  if (value && typeof value === 'object' && 'from' in value && 'to' in value)
    return `${show(value.from)} → ${show(value.to)}`;
  if (value === null) return '—';
  return typeof value === 'string' ? value : JSON.stringify(value);
}

const linesOf = (changes: Changes) => Object.entries(changes).map(([name, value]) => `${label(name)}: ${show(value)}`);

export function FieldChanges({ changes }: { changes: Changes }) {
  return (
    <Spoiler
      maxHeight={52}
      showLabel={t('More', '展开')}
      hideLabel={t('Less', '收起')}
      styles={{ control: { fontSize: 12 } }}
    >
      {linesOf(changes).map((line) => (
        <Text key={line} size="xs">
          {line}
        </Text>
      ))}
    </Spoiler>
  );
}

export function ImportChanges({ changes }: { changes: Imported }) {
  const { created, updated = 0, unchanged = 0, products = [] } = changes;
  const all = t(`All ${count(products.length)} products`, `全部 ${count(products.length)} 个商品`);
  return (
    <>
      {created !== undefined && <Text size="xs">{summary({ created, updated, unchanged })}</Text>}
      {products.slice(0, productsInRow).map((product) => (
        <Text key={product.id} size="xs">
          <b>{product.sku}</b> {linesOf(product.changes).join(' · ')}
        </Text>
      ))}
      {products.length > productsInRow && (
        <DialogButton size="compact-xs" mt={4} name={all} wide>
          {() => (
            <DataTable
              rows={products}
              columns={[
                [label('sku'), (product) => product.sku],
                ['', (product) => linesOf(product.changes).join(' · ')],
              ]}
            />
          )}
        </DialogButton>
      )}
    </>
  );
}
