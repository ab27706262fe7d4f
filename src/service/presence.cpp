#include "service/presence.hpp"

#include "sale/presence.hpp"

namespace seckill {

void Presence::note(OrderId order, bool listening) {
  using ReleaseAt = std::optional<Instant>;
  // A lone server is the same listener after a restart.
  const std::int64_t node = stores_.ledger.shared() ? stores_.ledger.node_number() : 0;
  auto work = [order, node, listening](Transaction& transaction) {
    const Order* stored = transaction.draft.order(order);
    return stored ? note_listener(transaction.draft, *stored, node, listening) : std::nullopt;
  };
  // A return cancels this node's own timer even if the ledger cannot be told.
  if (const auto timer = timers_.extract(order)) releases_.erase({timer.mapped(), order});
  stores_.writer.submit<ReleaseAt>({.orders = {order}}, work, [this, order](const Result<ReleaseAt>& release_at) {
    if (!release_at || !*release_at) return;
    home_.post([this, order, at = **release_at] {
      releases_.emplace(at, order);
      timers_[order] = at;
    });
  });
}

void Presence::release_due() {
  const Instant now = stores_.clock.now();
  while (!releases_.empty() && releases_.begin()->first <= now) {
    const OrderId order = releases_.extract(releases_.begin()).value().second;
    timers_.erase(order);
    auto work = [order](Transaction& transaction) -> Result<> {
      if (const Order* stored = transaction.draft.order(order)) release_if_deserted(transaction.draft, *stored);
      return {};
    };
    // If this fails, the order's own deadline releases it.
    stores_.writer.submit<void>({.orders = {order}}, work, [](const Result<>&) {});
  }
}

}  // namespace seckill
