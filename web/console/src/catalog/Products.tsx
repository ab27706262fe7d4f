import { Avatar, Group, Progress, Text, TextInput } from '@mantine/core';
import { useState } from 'react';
import { useAll } from '../api/hooks';
import type { Activity, Product, Sale } from '../api/types';
import { Import } from '../import/Import';
import { label } from '../text/labels';
import { t } from '../text/language';
import { count, money } from '../text/money';
import { DialogButton } from '../ui/buttons';
import { type Column, DataTable } from '../ui/DataTable';
import { Form } from '../ui/Form';
import { Panel, Status } from '../ui/layout';
import { Loaded } from '../ui/Loaded';
import { PagedTable } from '../ui/PagedTable';
import { DeleteButton, PauseButton } from './controls';
import { newProduct, productFields } from './fields';
import { Restock } from './Restock';

export function Products(sale: Sale) {
  const { session, activity } = sale;
  const [search, setSearch] = useState('');
  const sought = search.trim().toLowerCase();
  const path = `product?session_id=${session.id}`;
  const columns = columnsFor(activity);
  return (
    <Panel
      title={t('Products', '商品')}
      actions={
        <>
          <TextInput
            type="search"
            w={{ base: '100%', xs: 200 }}
            aria-label={t('Find a product', '查找商品')}
            placeholder={t('Find by title or SKU', '按名称或编码查找')}
            value={search}
            onChange={(event) => setSearch(event.target.value)}
          />
          <DialogButton name={label('import')} title={t('Import products', '导入商品')} variant="light" wide>
            {(close) => <Import {...sale} onDone={close} />}
          </DialogButton>
          <DialogButton name={t('Add product', '添加商品')}>
            {(close) => (
              <Form
                path="product"
                fields={productFields}
                initial={newProduct}
                fixed={{ session_id: session.id }}
                activity={activity}
                onDone={close}
              />
            )}
          </DialogButton>
        </>
      }
    >
      {sought ? (
        <Matches path={path} sought={sought} columns={columns} />
      ) : (
        <PagedTable
          path={path}
          empty={t('No products yet. Import a sheet, or add one.', '还没有商品，可导入表格或手动添加。')}
          columns={columns}
        />
      )}
    </Panel>
  );
}

/** The server lists products only in order, so a search reads them all. */
function Matches({ path, sought, columns }: { path: string; sought: string; columns: Column<Product>[] }) {
  return (
    <Loaded from={useAll<Product>(path, 10_000)}>
      {(products) => (
        <DataTable
          rows={products.filter(({ sku, title }) => `${sku} ${title}`.toLowerCase().includes(sought))}
          empty={t('No products match.', '没有符合条件的商品。')}
          columns={columns}
        />
      )}
    </Loaded>
  );
}

const columnsFor = (activity: Activity): Column<Product>[] => [
  [label('product'), (product) => <Name {...product} />],
  [
    label('sale_price'),
    (product) => (
      <>
        <Text size="sm" fw={600}>
          {money(product.sale_price, activity)}
        </Text>
        <Text size="xs" c="gray.7" td="line-through">
          {money(product.original_price, activity)}
        </Text>
      </>
    ),
  ],
  [t('Available / stock', '可售 / 库存'), (product) => <StockBar {...product} />],
  [
    '',
    (product) => (
      <Group gap={6}>
        <PauseButton size="xs" px="xs" path={`product/${product.id}`} enabled={product.enabled} />
        <Restock product={product} />
        <DialogButton size="xs" px="xs" name={label('update')} title={product.title}>
          {(close) => (
            <Form
              method="PUT"
              path={`product/${product.id}`}
              fields={productFields}
              initial={product.price_rate === null ? product : { ...product, sale_price: null }}
              activity={activity}
              onDone={close}
            />
          )}
        </DialogButton>
        <DeleteButton size="xs" px="xs" path={`product/${product.id}`} name={product.title} />
      </Group>
    ),
  ],
];

function Name({ title, sku, image_url, enabled }: Product) {
  return (
    <Group gap="sm" wrap="nowrap">
      <Avatar src={image_url} name={title} color="initials" radius="md" aria-hidden />
      <div>
        <Text size="sm" fw={500}>
          {title}
        </Text>
        <Text size="xs" c="gray.7">
          {sku}
        </Text>
      </div>
      {!enabled && <Status of="paused" />}
    </Group>
  );
}

function StockBar({ available, held, sold, stock }: Product) {
  return (
    <>
      {count(available)} / {count(stock)}
      <Progress.Root size="sm" mt={4} title={`${label('sold')} ${sold} · ${label('held')} ${held}`}>
        <Progress.Section value={(100 * sold) / (stock || 1)} color="teal" aria-label={label('sold')} />
        <Progress.Section value={(100 * held) / (stock || 1)} color="yellow" aria-label={label('held')} />
      </Progress.Root>
    </>
  );
}
