#pragma once

#include "service/stores.hpp"

namespace seckill {

// Writes down where the buyers of reserved orders are listening, and releases the orders of those who have left.
// For one thread, `home`, alone.
class Presence {
 public:
  Presence(Stores& stores, Worker& home) : stores_(stores), home_(home) {}

  void note(OrderId order, bool listening);
  void release_due();

 private:
  Stores& stores_;
  Worker& home_;
  // The same timers, by time and by order.
  std::set<std::pair<Instant, OrderId>> releases_;
  std::map<OrderId, Instant> timers_;
};

}  // namespace seckill
