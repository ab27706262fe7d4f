#pragma once

#include <atomic>
#include <chrono>
#include <optional>
#include <string>
#include <string_view>

namespace seckill {

using namespace std::chrono_literals;

using Duration = std::chrono::milliseconds;
using Instant = std::chrono::sys_time<Duration>;

// For timeouts and pacing, which must not follow the wall clock.
using Stopwatch = std::chrono::steady_clock;

// RFC 3339 with an offset. Digits past the millisecond are dropped.
std::optional<Instant> parse_instant(std::string_view text);

// RFC 3339 in UTC, with milliseconds.
void append_instant(std::string& out, Instant instant);

// The clock that the sale uses. Safe to use from any thread.
class Clock {
 public:
  virtual ~Clock() = default;

  // The wall-clock time, which can jump. It is this machine's, or that of the clock given to `follow`.
  virtual Instant now() const;

  // Monotonic time since an arbitrary start. It never jumps, even if the wall clock is set.
  virtual Duration running() const { return std::chrono::floor<Duration>(Stopwatch::now().time_since_epoch()); }

  // Follows another clock, which showed `theirs` at some moment since `asked`. From then on, setting this machine's
  // wall clock has no effect. Only one thread may call it at a time.
  void follow(Instant theirs, Stopwatch::time_point asked);

  static Instant machine_time() { return std::chrono::floor<Duration>(std::chrono::system_clock::now()); }

 private:
  static constexpr Stopwatch::duration not_following = Stopwatch::duration::min();

  // How far the followed clock is ahead of the stopwatch.
  std::atomic<Stopwatch::duration> offset_{not_following};
};

}  // namespace seckill
