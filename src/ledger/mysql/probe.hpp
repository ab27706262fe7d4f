// Finding out whether a node could sell on a server, without changing anything there.
#pragma once

#include "ledger/mysql/connection.hpp"
#include "ledger/mysql/semi_sync.hpp"

namespace seckill::sql {

struct ProbedServer {
  // False where a start would make one.
  bool has_ledger = false;
  std::optional<SemiSync> semi_sync;
};

// Tries the server's settings, the user's privileges, and whether the database is ours or empty. Throws an Error that
// names what is in the way. Nodes may be starting or selling meanwhile.
ProbedServer probe_server(MysqlPeer& peer);

struct ProbedLedger {
  std::int64_t format = 0;
  // The master switch.
  bool selling = true;
};

// For a database that has a ledger: tries its format and its tables, and a write under its lock, which is rolled back.
ProbedLedger probe_ledger(MysqlPeer& peer);

}  // namespace seckill::sql
