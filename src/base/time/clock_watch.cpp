#include "base/time/clock_watch.hpp"

#include "base/log.hpp"

namespace seckill {
namespace {

// A time service makes smaller corrections all the time.
constexpr Duration least_jump = 2s;

}  // namespace

ClockReading ClockWatch::read() {
  const std::lock_guard lock(mutex_);
  Instant now;
  Duration running{};
  // A pause between the two looks would pass for a jump.
  do {
    running = clock_.running();
    now = clock_.now();
  } while (clock_.running() - running > least_jump / 4);

  const Instant origin = now - running;
  const Duration moved = origin - origin_.value_or(origin);
  origin_ = origin;
  if (std::chrono::abs(moved) >= least_jump) {
    log::warning("the clock jumped {} s {}", std::chrono::round<std::chrono::seconds>(abs(moved)).count(),
                 moved > 0ms ? "forward; open orders keep their time for an hour" : "back");
    jump_ = {now, jump_.length + moved};
  }
  if (jump_.length < least_jump || now >= jump_.landed_at + probation) jump_ = {};
  return {now, jump_};
}

}  // namespace seckill
