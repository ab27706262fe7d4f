import { openSale } from '../harness/sale.js';
import { button, expect, heading, passTime, storedOrders, test, visit } from './shopper.js';

test('a shopper joins before the opening, reloads, and reaches checkout without a tap', async ({ page, serve }) => {
  const server = await serve();
  await page.clock.install();
  await openSale(server, { startsIn: 240, session: { entry: 'queue' } });
  await visit(page, server);
  await button(page, 'Join the line').click();
  await expect(page.getByText('You have joined. Your place is drawn at the opening.')).toBeVisible();
  await page.reload();
  await expect(button(page, 'In line')).toBeDisabled();
  await passTime(page, server, 240);
  await expect(async () => {
    await passTime(page, server, 2);
    await expect(heading(page, 'Yours until')).toBeVisible({ timeout: 500 });
  }).toPass({ timeout: 30_000 });
  expect(await storedOrders(server)).toHaveLength(1);
});

test('a shopper sees their place, stops waiting, rejoins, and hears that it has gone', async ({ page, serve }) => {
  const server = await serve();
  const { sessionId, purchase } = await openSale(server, { session: { entry: 'direct' }, product: { stock: 1 } });
  const { id } = await server.buyer('bob', 'order/submit', purchase);
  await server.admin(`session/${sessionId}`, { entry: 'queue' }, 'PUT');
  await server.buyer('carol', 'seckill/enter', { session_id: sessionId });
  await visit(page, server);
  await button(page, 'Join the line').click();
  await expect(page.getByRole('definition')).toHaveText(['2', '1']);
  await expect(page.getByText('Unpaid ones may return')).toBeVisible();
  await button(page, 'Stop waiting').click();
  await expect(button(page, 'Join the line')).toBeFocused();
  await page.keyboard.press('Enter');
  await expect(page.getByRole('definition')).toHaveText(['2', '1']);
  await server.shop(`order/${id}/pay`, { payment_id: 'one' });
  await expect(button(page, 'Sold out')).toBeDisabled();
  await expect(button(page, 'Stop waiting')).toBeHidden();
});
