<?php

declare(strict_types=1);

namespace Shop;

use RuntimeException;

/** seckill's /shop routes. Each call is safe to repeat, and returns the order as it now is. */
final class Seckill
{
    public function order(string $id): array
    {
        return $this->call($id);
    }

    public function confirm(string $id, string $shopOrderId): array
    {
        return $this->call($id, '/confirm', ['shop_order_id' => $shopOrderId]);
    }

    /** Succeeds also when the units have gone: the status is then refund_due. */
    public function pay(string $id, string $paymentId): array
    {
        return $this->call($id, '/pay', ['payment_id' => $paymentId]);
    }

    public function refund(string $id, string $refundId): array
    {
        return $this->call($id, '/refund', ['refund_id' => $refundId, 'restock' => false]);
    }

    private function call(string $id, string $action = '', ?array $body = null): array
    {
        // The id may come from a visitor, and becomes part of a path that the shop key opens.
        if (!preg_match('/^[A-Za-z][\w-]{0,63}$/D', $id)) {
            throw new Refusal(404, 'There is no such order.');
        }
        $request = curl_init(Config::seckillPrivateUrl() . "/shop/order/$id$action");
        curl_setopt_array($request, [
            CURLOPT_HTTPHEADER => [
                'Authorization: Bearer ' . Config::secret('SECKILL_SHOP_KEY'),
                'Content-Type: application/json',
            ],
            CURLOPT_RETURNTRANSFER => true,
            CURLOPT_TIMEOUT => 5,
            CURLOPT_PROXY => '',
        ]);
        if ($body !== null) {
            curl_setopt($request, CURLOPT_POSTFIELDS, json_encode($body, JSON_THROW_ON_ERROR));
        }
        $reply = curl_exec($request);
        $status = $reply === false ? 503 : curl_getinfo($request, CURLINFO_RESPONSE_CODE);
        return match ($status) {
            200 => json_decode($reply, true, flags: JSON_THROW_ON_ERROR),
            404 => throw new Refusal(404, 'There is no such order.'),
            409 => throw new Refusal(409, 'This order has changed and cannot go on.'),
            503 => throw new Refusal(503, 'The sale is busy. It is safe to try again.'),
            default => throw new RuntimeException("seckill answered $status: $reply"),
        };
    }
}
