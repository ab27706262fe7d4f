#pragma once

#include <mutex>

#include "base/time/clock_jump.hpp"

namespace seckill {

struct ClockReading {
  Instant now;
  ClockJump jump;
};

// Detects and logs jumps of the wall clock. Safe to use from any thread.
class ClockWatch {
 public:
  // A jump that has not been undone for this long is accepted as the correct time.
  static constexpr Duration accept_after = 1h;

  explicit ClockWatch(const Clock& clock) : clock_(clock) {}

  ClockReading read();

 private:
  const Clock& clock_;
  std::mutex mutex_;
  // The wall clock minus the running time, at the last reading.
  std::optional<Instant> origin_;
  ClockJump jump_;
};

}  // namespace seckill
