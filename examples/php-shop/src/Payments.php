<?php

declare(strict_types=1);

namespace Shop;

/** Pretend money, and the real reporting of it. */
final class Payments
{
    public function __construct(
        private readonly Database $db,
        private readonly Seckill $seckill,
        private readonly Orders $orders,
    ) {
    }

    /** Stands for a payment provider's "paid" notice, which can come twice, and after the deadline. */
    public function receive(array $order): void
    {
        $paymentId = "payment-{$order['id']}";
        // Stored first: money that was taken must be reported, even if seckill cannot be reached just now.
        $this->db->run('UPDATE orders SET payment_id = ? WHERE id = ?', $paymentId, $order['id']);
        $this->report($order['seckill_id'], $paymentId);
    }

    /** Finishes the payments that a crash or an outage interrupted, and returns their number. */
    public function reportUnfinished(): int
    {
        $unfinished = $this->db->run(
            "SELECT seckill_id, payment_id FROM orders
             WHERE payment_id IS NOT NULL AND status NOT IN ('paid', 'refunded')",
        )->fetchAll();
        $reported = 0;
        foreach ($unfinished as $order) {
            try {
                $this->report($order['seckill_id'], $order['payment_id']);
                $reported++;
            } catch (Refusal $refusal) {
                if ($refusal->status === 503) {
                    throw $refusal;
                }
                // This one needs a person, and must not hold up the rest.
                error_log("seckill refused {$order['payment_id']}: {$refusal->getMessage()}");
            }
        }
        return $reported;
    }

    /** For a restored ledger. Yields the paid orders whose units it does not count as sold. */
    public function reportPaidAgain(): iterable
    {
        foreach ($this->db->run("SELECT * FROM orders WHERE status = 'paid'")->fetchAll() as $order) {
            try {
                if ($this->seckill->pay($order['seckill_id'], $order['payment_id'])['status'] === 'refund_due') {
                    yield $order;
                }
            } catch (Refusal $refusal) {
                yield $refusal->status === 404 ? $order : throw $refusal;
            }
        }
    }

    private function report(string $winId, string $paymentId): void
    {
        $win = $this->seckill->pay($winId, $paymentId);
        $this->orders->follow($win);
        if ($win['status'] === 'refund_due') {
            // A real shop returns the money here, with this id as its provider's idempotency key.
            $this->orders->follow($this->seckill->refund($winId, "refund-$paymentId"));
        }
    }
}
