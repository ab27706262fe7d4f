#include "base/time/clock_watch.hpp"

#include "base/log.hpp"

namespace seckill {
namespace {

// Smaller changes are ignored, because a time service makes them all the time.
constexpr Duration min_jump = 2s;

}  // namespace

ClockReading ClockWatch::read() {
  const std::lock_guard lock(mutex_);
  Instant now;
  Duration running{};
  // Read again if the thread was paused between the two clocks, which would look like a jump.
  do {
    running = clock_.running();
    now = clock_.now();
  } while (clock_.running() - running > min_jump / 4);

  const Instant origin = now - running;
  const Duration moved = origin - origin_.value_or(origin);
  origin_ = origin;
  if (std::chrono::abs(moved) >= min_jump) {
    log::warning("the clock jumped {} s {}", std::chrono::round<std::chrono::seconds>(abs(moved)).count(),
                 moved > 0ms ? "forward; open orders keep their time for an hour" : "back");
    jump_ = {now, jump_.length + moved};
  }
  if (jump_.length < min_jump || now >= jump_.jumped_to + accept_after) jump_ = {};
  return {now, jump_};
}

}  // namespace seckill
