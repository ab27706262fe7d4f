import { gzipSync } from 'node:zlib';
import { openSale } from '../harness/sale.js';
import { button, expect, fillAddress, heading, test, visit } from './shopper.js';

test('markup in a title or an address stays text', async ({ page, serve }) => {
  const markup = '<script>alert(1)</script><img src=x>';
  const server = await serve();
  await openSale(server, { session: { title: markup }, product: { title: markup } });
  await visit(page, server);
  await expect(page.getByText(markup)).toHaveCount(2);
  await button(page, 'Buy now').click();
  await fillAddress(page, markup);
  await button(page, 'Confirm order').click();
  await expect(page.getByText(markup)).toHaveCount(2);
  await page.getByRole('link', { name: 'My orders' }).click();
  await expect(page.getByText(markup)).toHaveCount(1);
  await expect(page.locator('main script, main img')).toHaveCount(0);
});

test('the page is under 60 KB gzipped, all from its own server', async ({ page, request, serve }) => {
  const server = await serve();
  await openSale(server);
  const urls = new Set<string>();
  page.on('request', (sent) => urls.add(sent.url()));
  await page.goto(server.url);
  await expect(page.getByRole('article')).toBeVisible();
  expect([...urls].filter((url) => !url.startsWith(`${server.url}/`))).toEqual([]);
  let bytes = 0;
  for (const url of [...urls]) bytes += gzipSync(await (await request.get(url)).body()).length;
  expect(bytes).toBeGreaterThan(10_000);
  expect(bytes).toBeLessThan(60_000);
});

test.describe('in a Chinese browser', () => {
  test.use({ locale: 'zh-CN' });

  test('the language follows the browser, then the switch, then the address', async ({ page, serve }) => {
    const server = await serve();
    await openSale(server);
    await visit(page, server);
    await expect(button(page, '立即抢购')).toBeVisible();
    await button(page, 'English').click();
    await page.reload();
    await expect(button(page, 'Buy now')).toBeVisible();
    await page.goto(`${server.url}/?lang=zh`);
    await expect(page.locator('html')).toHaveAttribute('lang', 'zh-CN');
  });
});

test('tabs and ?session= choose the session', async ({ page, serve }) => {
  const server = await serve();
  await openSale(server);
  const later = await openSale(server, { startsIn: 7200, product: { title: 'Kettle' } });
  await page.goto(`${server.url}/?session=${later.sessionId}`);
  await expect(heading(page, 'Kettle')).toBeVisible();
  await page.getByRole('link', { name: 'On now' }).click();
  await expect(heading(page, '手机')).toBeVisible();
});
