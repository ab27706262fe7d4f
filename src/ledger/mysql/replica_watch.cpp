#include "ledger/mysql/replica_watch.hpp"

#include "base/log.hpp"

namespace seckill::sql {
namespace {

constexpr Duration check_interval = 2s;

}  // namespace

void ReplicaWatch::start(Database& database) {
  connection_ = database.connect(Access::read);
  worker_.start("replica watch", [this] {
    if (!stopping_) check_replication();
    return check_interval;
  });
}

void ReplicaWatch::check_replication() {
  std::optional<SemiSync> seen;
  try {
    seen = read_semi_sync(*connection_);
  } catch (const Error&) {
    // The writer reports outages. Keep the last state until the outage ends.
    return;
  }
  const SemiSync now = seen.value_or(SemiSync{});
  if (now.state == state_) return;
  if (!seen) {
    log::warning("semi-sync replication is now turned off");
  } else if (now.state == SemiSync::State::replicated) {
    log::info("{} again", now.describe());
  } else if (now.missing_settings.empty()) {
    log::error("{}", now.describe());
  } else {
    log::error("{}. To have them wait, set {}", now.describe(), now.missing_settings);
  }
  state_ = now.state;
}

}  // namespace seckill::sql
