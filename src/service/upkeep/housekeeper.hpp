#pragma once

#include "service/checkout/checkout.hpp"
#include "service/upkeep/archive.hpp"

namespace seckill {

struct UpkeepSettings {
  // A confirmed order whose deadline passed while nobody could be paid gets this long from the recovery.
  Duration outage_grace{};
  // From a session's end until its orders' details are erased. Unset is never.
  std::optional<Duration> details_retention;
};

// The work that time brings: expiring holds, opening turns, archiving and erasing, and the bulk work that requests have
// left. Every node does it; whichever comes
// second finds it done.
class Housekeeper {
 public:
  Housekeeper(Stores& stores, const Checkout& checkout, UpkeepSettings rules)
      : stores_(stores), checkout_(checkout), rules_(rules) {
    stores.grace.length = rules.outage_grace;
  }

  void start();
  void stop() { worker_.stop(); }

 private:
  Duration round();
  void advance_lines();
  bool expire();
  bool continue_bulk_work();
  bool archive();
  Retention retention_at(Instant now) const;
  void finish_step(bool progressed);

  Stores& stores_;
  const Checkout& checkout_;
  UpkeepSettings rules_;
  bool advancing_ = false;
  Stopwatch::time_point next_advance_;
  bool working_ = false;
  bool resting_ = false;
  Sweep sweep_;
  Worker worker_;
};

}  // namespace seckill
