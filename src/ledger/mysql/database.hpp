#pragma once

#include "base/time/time.hpp"
#include "ledger/sql.hpp"

namespace seckill::sql {

// Opens the ledger in its own database, or creates one if the database is empty. Several nodes may do this at once. It
// upgrades an older format. While the ledger is in use, `clock` follows the server's clock. Throws
// std::invalid_argument for a bad URL, and Error for a fault of the server.
std::unique_ptr<Database> open_mysql(std::string_view url, Clock& clock);

}  // namespace seckill::sql
