#include "service/orders/presence.hpp"

namespace seckill {

void Presence::note(OrderId order, ListenerState state) {
  // A single server always uses number 0, so that it recognises its own entries after a restart.
  const std::int64_t node = stores_.ledger.shared() ? stores_.ledger.node_number() : 0;
  auto work = [order, node, state](Transaction& transaction) -> Due {
    const Order* stored = transaction.staged.order(order);
    const auto release_at = stored ? note_listener(transaction.staged, *stored, node, state) : std::nullopt;
    return release_at ? Due({*release_at, {order, stored->buyer}}) : std::nullopt;
  };
  const std::uint64_t number = ++notes_made_;
  unwritten_[order] = {state, number};
  stores_.writer.submit<Due>({.orders = {order}, .from_buyer = true}, work, [this, order, number](Result<Due> due) {
    home_.post([this, order, number, due = std::move(due)] { finish_note(order, number, due); });
  });
}

void Presence::finish_note(OrderId order, std::uint64_t number, const Result<Due>& due) {
  if (due && *due) timers_.insert(**due);
  Note* latest = lookup(unwritten_, order);
  if (!latest || latest->number != number) return;
  if (due) {
    unwritten_.erase(order);
  } else {
    latest->failed = true;
  }
}

void Presence::tick(const std::function<bool(std::string_view)>& is_here) {
  for (const auto& [order, unwritten] : unwritten_) {
    if (unwritten.failed && stores_.writer.up()) note(order, unwritten.state);
  }
  const Instant now = stores_.clock.now();
  while (!timers_.empty() && timers_.begin()->first <= now) {
    const Timer timer = std::move(timers_.extract(timers_.begin()).mapped());
    if (is_here(timer.buyer)) continue;
    release(timer);
  }
}

// If this fails, the order's own deadline releases it.
void Presence::release(const Timer& timer) {
  using Again = std::optional<Instant>;
  auto work = [order = timer.order](Transaction& transaction) -> Again {
    const Order* stored = transaction.staged.order(order);
    return stored ? release_if_disconnected(transaction.staged, *stored) : std::nullopt;
  };
  stores_.writer.submit<Again>({.orders = {timer.order}, .from_buyer = true}, work, [this, timer](Result<Again> again) {
    if (again && *again) home_.post([this, timer, at = **again] { timers_.emplace(at, timer); });
  });
}

}  // namespace seckill
