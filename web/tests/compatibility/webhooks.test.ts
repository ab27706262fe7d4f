import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';
import { Webhook, WebhookVerificationError } from 'standardwebhooks';
import { expect, onTestFinished, test } from 'vitest';
import { direct, stage } from '../harness/fixtures.js';

/** A sale whose shop answers its first webhooks with these statuses, and the rest with 204. */
async function stageWithShop(...statuses: number[]) {
  const deliveries: { body: string; headers: Record<string, string> }[] = [];
  const shop = createServer((request, response) => {
    void text(request).then((body) => {
      deliveries.push({ body, headers: request.headers as Record<string, string> });
      response.writeHead(statuses.shift() ?? 204).end();
    });
  }).listen(0, '127.0.0.1');
  onTestFinished(() => void shop.close());
  await once(shop, 'listening');
  const staged = await stage(direct, ['--webhook-url', `http://127.0.0.1:${(shop.address() as AddressInfo).port}/`]);
  const webhook = new Webhook(staged.server.webhookSecret);
  const verified = () => deliveries.map(({ body, headers }) => webhook.verify(body, headers));
  return { ...staged, deliveries, webhook, verified };
}

test('standardwebhooks verifies each delivery, and not an altered one', async () => {
  const { server, purchase, deliveries, webhook, verified } = await stageWithShop();
  const { id } = await server.buyer('张三', 'order/submit', purchase);
  await server.shop(`order/${id}/pay`, { payment_id: 'p1' });
  await expect.poll(verified).toMatchObject([
    { type: 'order.reserved', order: { id, buyer: '张三' } },
    { type: 'order.paid', order: { id } },
  ]);
  for (const { body, headers } of deliveries) {
    expect(() => webhook.verify(body.replace('5000', '1'), headers)).toThrow(WebhookVerificationError);
  }
});

test('a retry keeps its id and verifies too', async () => {
  const { server, purchase, deliveries, verified } = await stageWithShop(500);
  await server.buyer('alice', 'order/submit', purchase);
  await expect.poll(verified).toMatchObject([{ type: 'order.reserved' }, { type: 'order.reserved' }]);
  expect(new Set(deliveries.map(({ headers }) => headers['webhook-id'])).size).toBe(1);
});
