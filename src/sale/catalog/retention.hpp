// Decides when a finished session is archived, and when its orders' details are erased. Neither can be undone, so
// neither depends on the wall clock alone. Each has a countdown, which starts by the wall clock and advances only while
// a node is running. It restarts if the clock goes back to before its start. So a wrong clock does harm only if it
// stays wrong, with a node running, for a whole countdown.
#pragma once

#include "sale/catalog/catalog.hpp"

namespace seckill {

// The erasing countdown is the last part of the retention, or all of a shorter one.
constexpr std::chrono::days longest_erasing_countdown{7};

// If an edit makes a session's end earlier, retention still counts from the former end, but from at most this long
// after the edit. Without this bound, an end that was mistyped as 2099 would keep addresses for decades.
constexpr std::chrono::days longest_former_end{366};

class Retention {
 public:
  // `details` is how long details are kept; unset means for ever. `running_time` is the ledger's total running time.
  Retention(std::optional<Duration> details, Instant now, Duration running_time)
      : details_(details), now_(now), running_time_(running_time) {}

  // Returns the session with its countdowns started or cleared, or nothing if they need no change. A session that
  // `stays_in_memory` has no archiving countdown.
  std::optional<Session> with_countdowns_updated(const Session& session, bool stays_in_memory) const;

  bool is_due_for_archive(const Session& session) const;
  bool is_due_for_erasing(const Session& session) const;

 private:
  struct Period {
    Instant begins_at;
    Duration length{};
  };

  static Period archiving_period(const Session& session) { return {session.kept_from(), archive_delay}; }
  Period erasing_period(const Session& session) const;
  std::optional<Countdown> updated(const std::optional<Countdown>& countdown, Period period) const;
  bool has_run_out(const std::optional<Countdown>& countdown, Period period) const;

  std::optional<Duration> details_;
  Instant now_;
  Duration running_time_;
};

}  // namespace seckill
