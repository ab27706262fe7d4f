#pragma once

#include "ledger/sql.hpp"

namespace seckill {

// Copies a whole ledger, its id included, into one that has never had a commit. It is one transaction, which is
// committed only if the copy passes the recount. Returns the number of orders.
std::int64_t copy_ledger(sql::Database& from, sql::Database& to);

}  // namespace seckill
