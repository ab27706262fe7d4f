// Settlements with their items, in parts that are small enough for any database. Like events, they are never deleted.
#pragma once

#include "ledger/sql.hpp"
#include "sale/catalog/catalog.hpp"

namespace seckill {

void save_settlement(sql::Connection& sql, const Settlement& settlement);

// Oldest first.
std::vector<Settlement> read_settlements(sql::Connection& sql, SessionId session);

// Unset if there is none.
std::optional<Settlement> read_settlement(sql::Connection& sql, SessionId session, std::int64_t number);

}  // namespace seckill
