#pragma once

#include <mutex>

#include "base/time/clock_jump.hpp"

namespace seckill {

struct ClockReading {
  Instant now;
  ClockJump jump;
};

// Notices when the calendar jumps, and logs it. Safe to use from any thread.
class ClockWatch {
 public:
  // A jump that has stood this long is believed.
  static constexpr Duration probation = 1h;

  explicit ClockWatch(const Clock& clock) : clock_(clock) {}

  ClockReading read();

 private:
  const Clock& clock_;
  std::mutex mutex_;
  // The calendar less the running time, at the last reading.
  std::optional<Instant> origin_;
  ClockJump jump_;
};

}  // namespace seckill
