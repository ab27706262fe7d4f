<?php

declare(strict_types=1);

namespace Shop;

spl_autoload_register(function (string $class): void {
    if (str_starts_with($class, 'Shop\\')) {
        require __DIR__ . '/' . substr($class, strlen('Shop\\')) . '.php';
    }
});
