#pragma once

#include "service/stores.hpp"

namespace seckill {

// The work that time brings: expiring holds, opening turns, and moving finished sessions out of memory. Every node does
// it; whichever comes second finds it done.
class Housekeeper {
 public:
  explicit Housekeeper(Stores& stores) : stores_(stores) {}

  void start();
  void stop() { worker_.stop(); }

 private:
  // How far a session's orders have been indexed by buyer.
  struct Archiving {
    SessionId session;
    std::int64_t order_count = 0;
    OrderId after;
  };

  Duration round();
  void advance_lines();
  bool expire();
  bool archive();
  bool bring_back();
  void finish_step(bool progressed);
  static Archiving archive_some(Transaction& transaction, Archiving progress);

  Stores& stores_;
  bool advancing_ = false;
  Stopwatch::time_point next_advance_;
  bool working_ = false;
  bool resting_ = false;
  Archiving archiving_;
  Worker worker_;
};

}  // namespace seckill
