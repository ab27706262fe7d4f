<?php

declare(strict_types=1);

namespace Shop;

/** The units that the shop sells itself. */
final class Stock
{
    public function __construct(private readonly Database $db)
    {
    }

    public function units(string $sku): int
    {
        return (int) $this->db->run('SELECT units FROM stock WHERE sku = ?', $sku)->fetchColumn();
    }

    /** Takes units out for a sale. False if there are too few. */
    public function setAside(string $sku, int $units): bool
    {
        $sql = 'UPDATE stock SET units = units - ? WHERE sku = ? AND units >= ?';
        return $this->db->run($sql, $units, $sku, $units)->rowCount() === 1;
    }

    /** Takes back what a sale did not sell, once: the settlement's number is stored with its effect. */
    public function takeBack(array $settlement): void
    {
        $this->db->transaction(function () use ($settlement): void {
            $sql = 'INSERT INTO settlements VALUES (?, ?) ON CONFLICT DO NOTHING';
            if ($this->db->run($sql, $settlement['session_id'], $settlement['number'])->rowCount() === 0) {
                return;
            }
            foreach ($settlement['items'] as $item) {
                $this->db->run(
                    'INSERT INTO stock VALUES (?, ?) ON CONFLICT (sku) DO UPDATE SET units = units + excluded.units',
                    $item['sku'],
                    $item['returned'],
                );
            }
        });
    }
}
