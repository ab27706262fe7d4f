import { readFile } from 'node:fs/promises';
import { expect } from '@playwright/test';
import { fill, header, press, productRows, test, upload, visitDraft, workbook } from './fixtures.js';

test("errors carry the workbook's own row numbers", async ({ page, server }) => {
  await visitDraft(page, server);
  await press(page, 'Import');
  await upload(
    page,
    'bad.xlsx',
    await workbook([
      [null],
      header,
      ['A', 'Fine', 2, 0.1 + 0.7, 1],
      [null],
      ['B', 'Bad price', 20, 'cheap', 1],
      ['C', null, 20, 10, 1],
    ]),
  );
  await expect(page.getByRole('alert').locator('tbody tr')).toHaveText([
    /^5Sale price.*not a number/,
    /^6Title.*blank/,
  ]);
});

test('a GB18030 CSV keeps its Chinese', async ({ page, server }) => {
  await visitDraft(page, server, '?lang=zh');
  await press(page, '导入');
  // 商品编码,商品名称,原价,秒杀价,库存 / 0017,无线蓝牙耳机,199,99,50
  await upload(
    page,
    'gb.csv',
    Buffer.from(
      'c9ccc6b7b1e0c2eb2cc9ccc6b7c3fbb3c62cd4adbcdb2cc3ebc9b1bcdb2cbfe2b4e60d0a303031372ccedecfdfc0b6d1c0b6fabbfa2c3139392c39392c35300d0a',
      'hex',
    ),
  );
  await expect(page.getByRole('row', { name: '0017' })).toContainText('无线蓝牙耳机');
});

test('pasted cells, the template and a workbook of 10,000 rows are each previewed', async ({ page, server }) => {
  await visitDraft(page, server);
  await press(page, 'Import');
  await fill(page, { 'Or paste': [header, ...productRows(2)].map((row) => row.join('\t')).join('\n') });
  await press(page, 'Preview');
  await expect(page.getByRole('alert')).toContainText('2 new');

  const template = page.waitForEvent('download');
  await press(page, 'Download template');
  await upload(page, 'template.xlsx', await readFile(await (await template).path()));
  await expect(page.getByRole('row', { name: '0017' })).toContainText('Example kettle');

  await upload(page, 'large.xlsx', await workbook([header, ...productRows(10_000)]));
  await expect(page.getByRole('alert')).toContainText('10000 new');
});
