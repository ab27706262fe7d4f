<?php

declare(strict_types=1);

namespace Shop;

require dirname(__DIR__) . '/src/bootstrap.php';

$db = new Database();
$seckill = new Seckill();
$payments = new Payments($db, $seckill, new Orders($db, $seckill));
echo $payments->reportUnfinished(), " reported\n";
