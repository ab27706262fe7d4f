#pragma once

#include "cli/settings.hpp"
#include "gate/gate.hpp"
#include "ledger/sql.hpp"

namespace seckill::cli {

// Redis and MySQL where they are configured, and otherwise memory and SQLite.
struct BackEnd {
  BackEnd(const Settings& settings, Clock& clock);

  std::unique_ptr<Gate> gate;
  std::unique_ptr<sql::Database> database;
};

std::unique_ptr<sql::Database> open_mysql(const Settings& settings, Clock& clock);

}  // namespace seckill::cli
