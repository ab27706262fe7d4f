#pragma once

#include "base/time/time.hpp"
#include "ledger/mysql/address.hpp"
#include "ledger/mysql/back_off.hpp"
#include "ledger/sql.hpp"

namespace seckill::sql {

// The state that one node's connections share.
struct MysqlPeer {
  MysqlAddress address;
  Clock& clock;
  // How often the writer has connected. Readers reconnect when it changes; otherwise they would stay on the old primary
  // after a switchover.
  std::atomic<std::uint64_t> generation{0};
  HandshakeBackOff back_off;
};

// Connects when first used, and again after any failure, but never within a transaction. The writing connection
// refuses a server that is read-only or does not sync its commits, and keeps the clock on the server's time.
std::unique_ptr<Connection> connect_mysql(MysqlPeer& peer, Access access);

}  // namespace seckill::sql
