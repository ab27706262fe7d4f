#pragma once

#include <filesystem>

#include "ledger/sql.hpp"

namespace seckill::sql {

constexpr int busy_timeout_milliseconds = 5000;

// Opens a file that exists. Only the writing connection checkpoints: SQLite before 3.51.3 can corrupt a database when
// two connections write and checkpoint at once.
std::unique_ptr<Connection> connect_sqlite(const std::filesystem::path& file, Access access);

}  // namespace seckill::sql
