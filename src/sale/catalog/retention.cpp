#include "sale/catalog/retention.hpp"

namespace seckill {
namespace {

// The clocks of many nodes differ by less than this.
constexpr Duration clock_tolerance = 1min;

}  // namespace

std::optional<Session> Retention::with_countdowns_updated(const Session& session, bool stays_in_memory) const {
  if (!session.published) return std::nullopt;
  auto archiving = session.archived ? session.archiving : updated(session.archiving, archiving_period(session));
  if (stays_in_memory) archiving.reset();
  const bool erases = details_ && !session.details_erased;
  const auto erasing = erases ? updated(session.erasing, erasing_period(session)) : session.erasing;
  if (archiving == session.archiving && erasing == session.erasing) return std::nullopt;
  Session changed = session;
  changed.archiving = archiving;
  changed.erasing = erasing;
  return changed;
}

bool Retention::is_due_for_archive(const Session& session) const {
  return session.published && !session.archived && has_run_out(session.archiving, archiving_period(session));
}

bool Retention::is_due_for_erasing(const Session& session) const {
  if (!session.published || !details_ || session.details_erased) return false;
  return has_run_out(session.erasing, erasing_period(session));
}

Retention::Period Retention::erasing_period(const Session& session) const {
  const Duration length = std::min<Duration>(*details_, longest_erasing_countdown);
  return {session.kept_from() + *details_ - length, length};
}

// A countdown that began before its period is restarted: the session's end or the retention has changed since it began.
std::optional<Countdown> Retention::updated(const std::optional<Countdown>& countdown, Period period) const {
  const bool is_valid = countdown && countdown->began_at <= now_ + clock_tolerance;
  if (now_ >= period.begins_at && (!is_valid || countdown->began_at < period.begins_at)) {
    return Countdown{now_, running_time_};
  }
  return is_valid ? countdown : std::nullopt;
}

bool Retention::has_run_out(const std::optional<Countdown>& countdown, Period period) const {
  return countdown && countdown->began_at >= period.begins_at && now_ >= period.begins_at + period.length &&
         running_time_ >= countdown->running_time + period.length;
}

}  // namespace seckill
