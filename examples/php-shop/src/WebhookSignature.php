<?php

declare(strict_types=1);

namespace Shop;

use RuntimeException;

/** Standard Webhooks: https://www.standardwebhooks.com */
final class WebhookSignature
{
    private const TOLERANCE_SECONDS = 300;

    /** $body must be the bytes as they arrived, not JSON that was parsed and written again. */
    public static function isValid(string $id, string $timestamp, string $signatures, string $body): bool
    {
        if (!ctype_digit($timestamp) || abs(time() - (int) $timestamp) > self::TOLERANCE_SECONDS) {
            return false;
        }
        $expected = 'v1,' . base64_encode(hash_hmac('sha256', "$id.$timestamp.$body", self::key(), binary: true));
        foreach (explode(' ', $signatures) as $signature) {
            if (hash_equals($expected, $signature)) {
                return true;
            }
        }
        return false;
    }

    private static function key(): string
    {
        return base64_decode(substr(Config::secret('SECKILL_WEBHOOK_SECRET'), strlen('whsec_')), strict: true)
            ?: throw new RuntimeException('SECKILL_WEBHOOK_SECRET must be whsec_ and base64.');
    }
}
