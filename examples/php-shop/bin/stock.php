<?php

declare(strict_types=1);

namespace Shop;

require dirname(__DIR__) . '/src/bootstrap.php';

if ($argc !== 2 && !($argc === 3 && ctype_digit($argv[2]))) {
    fwrite(STDERR, "Usage: php stock.php SKU [UNITS_TO_SET_ASIDE]\n");
    exit(2);
}
$stock = new Stock(new Database());
if ($argc === 3 && !$stock->setAside($argv[1], (int) $argv[2])) {
    fwrite(STDERR, "The shop has too few of $argv[1].\n");
    exit(1);
}
echo $stock->units($argv[1]), " in the shop\n";
