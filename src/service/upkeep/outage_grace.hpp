#pragma once

#include <atomic>

#include "base/time/time.hpp"

namespace seckill {

// The further time that a confirmed order gets if its deadline passed while nobody could be paid. Any thread may call.
class OutageGrace {
 public:
  // Set before any thread starts.
  Duration length{};

  // For an order that is found overdue now.
  Duration current() const { return stood_still() || owed_ ? length : 0ms; }

  // When the ledger is down, and when no order is overdue any more.
  void begin() { owed_ = true; }
  void end() { owed_ = false; }

  // A long time without progress is an outage too: the process was frozen, or the store hung.
  void note_progress(Stopwatch::time_point at) {
    if (stood_still()) begin();
    progress_at_ = at;
  }

 private:
  bool stood_still() const { return Stopwatch::now() - progress_at_.load() > 2s; }

  // A start ends an outage.
  std::atomic<bool> owed_{true};
  std::atomic<Stopwatch::time_point> progress_at_{};
};

}  // namespace seckill
