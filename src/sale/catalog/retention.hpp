// When a finished session is archived, and when its orders' details are erased. Neither can be undone, so neither goes
// by the calendar alone. Each has a countdown, which begins by the calendar and runs only while the ledger is served.
// It starts again if the calendar goes back to before its beginning. So a wrong clock must stay wrong, with a node
// running, for a whole countdown.
#pragma once

#include "sale/catalog/catalog.hpp"

namespace seckill {

// The erasing countdown is the last part of the retention, or all of a shorter one.
constexpr std::chrono::days longest_erasing_countdown{7};

// An edit that brings a session's end forward leaves it kept from its former end, if that was within this long.
// Without a bound, an end that was typed as 2099 would keep addresses for a lifetime.
constexpr std::chrono::days longest_former_end{366};

class Retention {
 public:
  // An unset `details` keeps them for ever. `running_time` is how long the ledger has been served.
  Retention(std::optional<Duration> details, Instant now, Duration running_time)
      : details_(details), now_(now), running_time_(running_time) {}

  // The session with its countdowns begun or withdrawn, if any must be. One that `stays_in_memory` has none for
  // archiving.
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
