#pragma once

#include "sale/orders/presence.hpp"
#include "service/stores.hpp"

namespace seckill {

// Writes down where the buyers of reserved orders are listening, and releases the orders of those who have left.
// For one thread, `home`, alone.
class Presence {
 public:
  Presence(Stores& stores, Worker& home) : stores_(stores), home_(home) {}

  void note(OrderId order, ListenerState state);

  // Repeats the notes that failed, and releases what is due. A buyer who `is_here` is left alone, as their note may
  // still be on its way.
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

  void release(const Timer& timer);

  Stores& stores_;
  Worker& home_;
  std::multimap<Instant, Timer> timers_;
  // Each order's latest note, until it is in the ledger.
  std::map<OrderId, Note> unwritten_;
  std::uint64_t notes_made_ = 0;
};

}  // namespace seckill
