<?php

declare(strict_types=1);

namespace Shop;

require dirname(__DIR__) . '/src/bootstrap.php';

$db = new Database();
$seckill = new Seckill();
$payments = new Payments($db, $seckill, new Orders($db, $seckill));
foreach ($payments->reportPaidAgain() as $order) {
    foreach (json_decode($order['items'], true) as $item) {
        echo "{$order['seckill_id']} {$order['buyer']} {$item['quantity']} {$item['sku']}\n";
    }
}
