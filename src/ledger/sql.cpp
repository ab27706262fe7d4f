#include "ledger/sql.hpp"

#include <fmt/format.h>

namespace seckill::sql {

std::string Update::statement() const {
  return fmt::format("UPDATE {} SET {} = ? WHERE {} = ?", table, fmt::join(set, " = ?, "),
                     fmt::join(where, " = ? AND "));
}

}  // namespace seckill::sql
