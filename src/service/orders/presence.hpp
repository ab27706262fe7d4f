#pragma once

#include "sale/orders/presence.hpp"
#include "service/stores.hpp"

namespace seckill {

// Records which nodes the buyers of reserved orders are connected to, and releases the orders of buyers who have
// disconnected. Call it only on the thread `home`.
class Presence {
 public:
  Presence(Stores& stores, Worker& home) : stores_(stores), home_(home) {}

  void note(OrderId order, ListenerState state);

  // Retries the notes that failed, and releases the orders that are due. It skips a buyer who `is_here`, because the
  // note of their return may not be committed yet.
  void tick(const std::function<bool(std::string_view buyer)>& is_here);

 private:
  struct Timer {
    OrderId order;
    std::string buyer;
  };

  struct Note {
    ListenerState state;
    std::uint64_t number = 0;
    bool failed = false;
  };

  // When to release an order, if its buyer is connected to no node.
  using Due = std::optional<std::pair<Instant, Timer>>;

  void finish_note(OrderId order, std::uint64_t number, const Result<Due>& due);
  void release(const Timer& timer);

  Stores& stores_;
  Worker& home_;
  std::multimap<Instant, Timer> timers_;
  // Each order's latest note, until it is in the ledger.
  std::map<OrderId, Note> unwritten_;
  std::uint64_t notes_made_ = 0;
};

}  // namespace seckill
