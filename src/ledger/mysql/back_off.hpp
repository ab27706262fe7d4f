#pragma once

#include <mutex>

#include "base/time/time.hpp"
#include "ledger/mysql/session.hpp"

namespace seckill::sql {

// Keeps the connections of one node from getting their host blocked. After each abandoned handshake they all pause, a
// fifth longer than before, so that 100 in a row would take years. Other failures cause no pause. For any thread.
class HandshakeBackOff {
 public:
  // Throws the last failure again, without asking the server, during a pause.
  MysqlSession open(const MysqlAddress& address, unsigned read_timeout_seconds);

 private:
  // Returns whether this is the one try that ends a pause.
  bool admit();

  std::mutex mutex_;
  // Zero while handshakes succeed.
  Duration pause_{};
  Stopwatch::time_point next_try_;
  std::string failure_;
};

}  // namespace seckill::sql
