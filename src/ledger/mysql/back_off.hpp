#pragma once

#include <mutex>

#include "base/time/time.hpp"
#include "ledger/mysql/session.hpp"

namespace seckill::sql {

// Prevents MySQL from blocking this node's host. After each abandoned handshake, all of the node's connections pause,
// each time a fifth longer, so that 100 in a row would take years. Other failures cause no pause. Any thread may call.
class HandshakeBackOff {
 public:
  // During a pause, throws the last failure again without contacting the server.
  MysqlSession open(const MysqlAddress& address, unsigned read_timeout_seconds);

 private:
  // Throws during a pause. Returns true for the single attempt that is allowed when a pause ends.
  bool begin_attempt();

  std::mutex mutex_;
  // Zero while handshakes succeed.
  Duration pause_{};
  Stopwatch::time_point next_try_;
  std::string failure_;
};

}  // namespace seckill::sql
