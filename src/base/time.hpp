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

// For timeouts and pacing, which must not follow the calendar.
using Stopwatch = std::chrono::steady_clock;

// RFC 3339 with an offset. Digits past the millisecond are dropped.
std::optional<Instant> parse_instant(std::string_view text);

// RFC 3339 in UTC, with milliseconds.
void append_instant(std::string& out, Instant instant);

// The time that the sale goes by. Safe to use from any thread.
class Clock {
 public:
  virtual ~Clock() = default;

  virtual Instant now() const { return machine_time() + offset_.load(std::memory_order_relaxed); }

  // Follows another clock, which is `offset` ahead of this machine's.
  void align(Duration offset) { offset_ = offset; }

  static Instant machine_time() { return std::chrono::floor<Duration>(std::chrono::system_clock::now()); }

 private:
  std::atomic<Duration> offset_{};
};

}  // namespace seckill
