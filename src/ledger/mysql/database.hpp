#pragma once

#include "base/time/time.hpp"
#include "ledger/sql.hpp"

namespace seckill::sql {

// Opens the ledger in a database of its own, or starts one where the database is empty; nodes may do so together.
// It upgrades an older format.
// While it is in use, `clock` follows the server's. Throws std::invalid_argument for the URL, and Error for the server.
std::unique_ptr<Database> open_mysql(std::string_view url, Clock& clock);

}  // namespace seckill::sql
