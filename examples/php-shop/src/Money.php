<?php

declare(strict_types=1);

namespace Shop;

/** seckill counts in a currency's minor units, which ISO 4217 gives. */
final class Money
{
    public static function format(int $amount, string $currency): string
    {
        $digits = match ($currency) {
            'BIF', 'CLP', 'DJF', 'GNF', 'ISK', 'JPY', 'KMF', 'KRW', 'PYG' => 0,
            'RWF', 'UGX', 'UYI', 'VND', 'VUV', 'XAF', 'XOF', 'XPF' => 0,
            'BHD', 'IQD', 'JOD', 'KWD', 'LYD', 'OMR', 'TND' => 3,
            default => 2,
        };
        return number_format($amount / 10 ** $digits, $digits) . " $currency";
    }
}
