// Checks whether a node could sell on a server, without changing anything there.
#pragma once

#include "ledger/mysql/connection.hpp"
#include "ledger/mysql/semi_sync.hpp"

namespace seckill::sql {

struct ProbedServer {
  // False if starting a node would create the ledger.
  bool has_ledger = false;
  std::optional<SemiSync> semi_sync;
};

// Checks the server's settings, the user's privileges, and that the database is ours or empty. Throws an Error that
// names the problem. Other nodes may be starting or selling at the same time.
ProbedServer probe_server(MysqlPeer& peer);

struct ProbedLedger {
  std::int64_t format = 0;
  // The master switch.
  bool selling = true;
};

// For a database that has a ledger. Checks its format and its tables, and tests a write under its lock, which is rolled
// back.
ProbedLedger probe_ledger(MysqlPeer& peer);

}  // namespace seckill::sql
