#pragma once

#include "base/time/time.hpp"

namespace seckill {

// A forward jump of the wall clock, which may turn out to be a mistake. The default value means no jump.
struct ClockJump {
  Instant jumped_to;
  Duration length{};

  explicit operator bool() const { return length > 0ms; }

  // What the wall clock would show if it had not jumped.
  Instant undo(Instant now) const { return now - length; }

  // For a deadline that was set before the jump, only the time that has really passed counts.
  Duration time_until(Instant deadline, Instant set_at, Instant now) const {
    return deadline - (set_at < jumped_to ? undo(now) : now);
  }

  bool has_passed(Instant deadline, Instant set_at, Instant now) const {
    return time_until(deadline, set_at, now) <= 0ms;
  }
};

}  // namespace seckill
