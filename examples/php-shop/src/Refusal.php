<?php

declare(strict_types=1);

namespace Shop;

use RuntimeException;

/** Ends a request with an HTTP status and a message that the visitor may read. */
final class Refusal extends RuntimeException
{
    public function __construct(public readonly int $status, string $message)
    {
        parent::__construct($message);
    }
}
