<?php

declare(strict_types=1);

namespace Shop;

/** The shop's own orders. A $win is an order as seckill has it. */
final class Orders
{
    private const STATUSES = [
        'reserved' => 'unpaid',
        'confirmed' => 'unpaid',
        'paid' => 'paid',
        'expired' => 'cancelled',
        'cancelled' => 'cancelled',
        'refund_due' => 'refund_due',
        'refunded' => 'refunded',
    ];

    public function __construct(private readonly Database $db, private readonly Seckill $seckill)
    {
    }

    public function find(string $id, string $buyer): array
    {
        return $this->db->run('SELECT * FROM orders WHERE id = ? AND buyer = ?', $id, $buyer)->fetch()
            ?: throw new Refusal(404, 'There is no such order.');
    }

    /** Returns the id of the one order that a win becomes. Only the win's id is taken from the browser. */
    public function checkOut(string $winId, string $buyer): string
    {
        $win = $this->seckill->order($winId);
        if ($win['buyer'] !== $buyer) {
            throw new Refusal(404, 'There is no such order.');
        }
        $needsBinding = in_array($win['status'], ['reserved', 'confirmed'], true) && !isset($win['shop_order_id']);
        if ($needsBinding) {
            $this->insertOnce($win);
        }
        $id = $this->db->run('SELECT id FROM orders WHERE seckill_id = ?', $win['id'])->fetchColumn()
            ?: throw new Refusal(409, 'This order is not open for checkout.');
        // The row comes first, so that after a failure here the next visit binds the same id.
        $this->follow($needsBinding ? $this->seckill->confirm($win['id'], $id) : $win);
        return $id;
    }

    /**
     * Takes over seckill's state unless it is old news, so replies and events may come twice and in any order.
     * A paid order can only be refunded, whatever a ledger that was restored from before its payment says.
     */
    public function follow(array $win): void
    {
        if (!isset(self::STATUSES[$win['status']])) {
            return;
        }
        $this->db->run(
            "UPDATE orders SET status = ?1, pay_by = ?2, seckill_version = ?3
             WHERE seckill_id = ?4 AND seckill_version < ?3 AND (status <> 'paid' OR ?1 = 'refunded')",
            self::STATUSES[$win['status']],
            $win['expires_at'],
            $win['version'],
            $win['id'],
        );
    }

    private function insertOnce(array $win): void
    {
        $this->db->run(
            "INSERT INTO orders (id, seckill_id, seckill_version, buyer, status, items, total, currency, pay_by)
             VALUES (?, ?, ?, ?, 'unpaid', ?, ?, ?, ?) ON CONFLICT (seckill_id) DO NOTHING",
            'S' . bin2hex(random_bytes(8)),
            $win['id'],
            $win['version'],
            $win['buyer'],
            json_encode($win['items'], JSON_THROW_ON_ERROR),
            $win['total'],
            $win['currency'],
            $win['expires_at'],
        );
    }
}
