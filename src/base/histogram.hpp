#pragma once

#include <algorithm>
#include <array>
#include <atomic>

#include "base/time/time.hpp"

namespace seckill {

// A histogram of durations. Safe to use from any thread.
struct Histogram {
  static constexpr std::array<Duration, 11> bounds{1ms, 2ms, 5ms, 10ms, 25ms, 50ms, 100ms, 250ms, 500ms, 1s, 2500ms};

  // One for each bound, and one for the rest.
  std::array<std::atomic<std::uint64_t>, bounds.size() + 1> counts{};
  std::atomic<std::int64_t> nanoseconds{0};

  void observe(std::chrono::nanoseconds took) {
    counts.at(std::lower_bound(bounds.begin(), bounds.end(), took) - bounds.begin())
        .fetch_add(1, std::memory_order_relaxed);
    nanoseconds.fetch_add(took.count(), std::memory_order_relaxed);
  }
};

}  // namespace seckill
