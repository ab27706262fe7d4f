<?php

declare(strict_types=1);

namespace Shop;

use RuntimeException;

/** Settings, from the environment. */
final class Config
{
    /** Where browsers reach seckill: scheme, host and port. */
    public static function seckillOrigin(): string
    {
        return rtrim(getenv('SHOP_SECKILL_ORIGIN') ?: 'http://127.0.0.1:8080', '/');
    }

    public static function seckillPrivateUrl(): string
    {
        return rtrim(getenv('SHOP_SECKILL_PRIVATE_URL') ?: 'http://127.0.0.1:8081', '/');
    }

    public static function dataFolder(): string
    {
        $folder = getenv('SHOP_DATA') ?: dirname(__DIR__) . '/data';
        if (!@mkdir($folder, 0700, true) && !is_dir($folder)) {
            throw new RuntimeException("Cannot create $folder.");
        }
        return $folder;
    }

    public static function secret(string $name): string
    {
        return getenv($name) ?: throw new RuntimeException("Export $name, from seckill's secrets.env.");
    }
}
