#pragma once

#include "base/time.hpp"
#include "ledger/mysql/address.hpp"
#include "ledger/sql.hpp"

namespace seckill::sql {

// Connects when first used, and again after any failure, but never within a transaction. The writing connection
// refuses a server that does not sync its commits, and keeps `clock` on the server's time.
std::unique_ptr<Connection> connect_mysql(const MysqlAddress& address, Access access, Clock& clock);

}  // namespace seckill::sql
