<?php

declare(strict_types=1);

namespace Shop;

use PDO;
use PDOStatement;
use Throwable;

final class Database
{
    private readonly PDO $pdo;

    public function __construct()
    {
        $this->pdo = new PDO('sqlite:' . Config::dataFolder() . '/shop.db');
        $this->pdo->setAttribute(PDO::ATTR_DEFAULT_FETCH_MODE, PDO::FETCH_ASSOC);
        $this->transaction(function (): void {
            if (!$this->run('SELECT 1 FROM sqlite_master')->fetch()) {
                $this->pdo->exec(file_get_contents(dirname(__DIR__) . '/schema.sql'));
            }
        });
    }

    public function run(string $sql, int|string ...$values): PDOStatement
    {
        $statement = $this->pdo->prepare($sql);
        $statement->execute($values);
        return $statement;
    }

    public function transaction(callable $work): void
    {
        $this->pdo->exec('BEGIN IMMEDIATE');
        try {
            $work();
            $this->pdo->exec('COMMIT');
        } catch (Throwable $error) {
            $this->pdo->exec('ROLLBACK');
            throw $error;
        }
    }
}
