<?php

declare(strict_types=1);

namespace Shop;

/** Receives seckill's events. Any answer but a 2xx makes seckill send the event again. */
final class Webhook
{
    public function __construct(private readonly Orders $orders, private readonly Stock $stock)
    {
    }

    public function receive(): void
    {
        $body = file_get_contents('php://input');
        $header = fn (string $name): string => Http::text($_SERVER, "HTTP_WEBHOOK_$name");
        if (!WebhookSignature::isValid($header('ID'), $header('TIMESTAMP'), $header('SIGNATURE'), $body)) {
            throw new Refusal(401, 'The signature is wrong or too old.');
        }
        $event = json_decode($body, true, flags: JSON_THROW_ON_ERROR);
        if ($event['type'] === 'session.settled') {
            $this->stock->takeBack($event['settlement']);
        } elseif (str_starts_with($event['type'], 'order.')) {
            $this->orders->follow($event['order']);
        }
        http_response_code(204);
    }
}
