#include "ledger/mysql/back_off.hpp"

#include "base/log.hpp"
#include "ledger/mysql/handshake.hpp"

namespace seckill::sql {
namespace {

constexpr Duration first_pause = 500ms;

// The first failure is already in the log, so only a noticeable pause is logged.
constexpr Duration pause_worth_logging = 5s;

}  // namespace

MysqlSession HandshakeBackOff::open(const MysqlAddress& address, unsigned read_timeout_seconds) {
  const bool after_pause = begin_attempt();
  try {
    MysqlSession session(address, read_timeout_seconds);
    const std::lock_guard lock(mutex_);
    pause_ = {};
    return session;
  } catch (const AbandonedHandshake& fault) {
    const std::lock_guard lock(mutex_);
    pause_ = std::max(first_pause, pause_ + pause_ / 5);
    next_try_ = Stopwatch::now() + pause_;
    failure_ = fault.what();
    if (pause_ >= pause_worth_logging) {
      log::warning("trying MySQL again in {} s, so that it does not block this host. A restart tries at once. {}",
                   pause_ / 1s, failure_);
    }
    throw;
  } catch (const std::exception&) {
    const std::lock_guard lock(mutex_);
    if (after_pause) next_try_ = Stopwatch::now();
    throw;
  }
}

bool HandshakeBackOff::begin_attempt() {
  const std::lock_guard lock(mutex_);
  if (pause_ == Duration{}) return false;
  if (Stopwatch::now() < next_try_) throw Error(failure_);
  next_try_ = Stopwatch::time_point::max();
  return true;
}

}  // namespace seckill::sql
