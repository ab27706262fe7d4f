#pragma once

#include <atomic>

#include "base/time/time.hpp"

namespace seckill {

// The extra time that a confirmed order gets if its deadline passed during an outage, when no payment could be
// recorded. Any thread may call.
class OutageGrace {
 public:
  // Set before any thread starts.
  Duration length{};

  // For an order that is found overdue now.
  Duration current() const { return is_stalled() || in_outage_ ? length : 0ms; }

  // Call `begin` when the ledger is down, and `end` when no order is overdue any more.
  void begin() { in_outage_ = true; }
  void end() { in_outage_ = false; }

  // A long time without progress is an outage too: the process was frozen, or the store hung.
  void note_progress(Stopwatch::time_point at) {
    if (is_stalled()) begin();
    progress_at_ = at;
  }

 private:
  bool is_stalled() const { return Stopwatch::now() - progress_at_.load() > 2s; }

  // True at first, because the time before the process started counts as an outage.
  std::atomic<bool> in_outage_{true};
  std::atomic<Stopwatch::time_point> progress_at_{};
};

}  // namespace seckill
