// The console matches the server's English sentences, so these fail if one is reworded.
import { expect } from '@playwright/test';
import { openSale } from '../harness/sale.js';
import { fill, press, test, visit } from './fixtures.js';

test('a currency that ISO 4217 lacks is explained', async ({ page, server }) => {
  await visit(page, server, '/activities', '?lang=zh');
  await press(page, '新建活动');
  for (const [currency, advice] of Object.entries({ RMB: 'RMB 请写作 CNY', XYZ: '须为大写的 ISO 4217 代码' })) {
    await fill(page, { 名称: '双十一', 币种: currency });
    await press(page, '保存');
    await expect(page.getByLabel('币种')).toHaveAccessibleDescription(new RegExp(advice));
  }
});

test('a fall from the former price is explained', async ({ page, server }) => {
  const { sessionId } = await openSale(server, { product: { sale_price: null, price_rate: 0.8 } });
  await visit(page, server, `/activities/session/${sessionId}`, '?lang=zh');
  await page.getByRole('row', { name: 'PHONE' }).getByRole('button', { name: '编辑' }).click();
  await fill(page, { 原价: '9' });
  await press(page, '保存');
  await expect(page.getByRole('alert')).toContainText('修改前价格的 0.2');
});

test('a settled session says why it takes no stock', async ({ page, server }) => {
  const { sessionId } = await openSale(server);
  await server.admin(`session/${sessionId}/cancel`);
  await server.admin(`session/${sessionId}/settle`);
  await visit(page, server, `/activities/session/${sessionId}`, '?lang=zh');
  await press(page, '+10');
  await expect(page.getByRole('alert')).toContainText('场次已结算，不能再增加库存');
});
