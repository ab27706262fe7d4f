#pragma once

#include "ledger/sql.hpp"
#include "sale/catalog/catalog.hpp"

namespace seckill {

// Recounts from the order rows, and says where the stock counters, a buyer's limit, an idempotency key or this node's
// copy of the levels disagrees. Reads one activity, or all. Memory grows with the largest activity. Where anything
// else may write, call it within a transaction.
std::vector<std::string> recount(sql::Connection& sql, std::optional<ActivityId> only,
                                 const FlatMap<ProductId, StockLevel>& in_book);

}  // namespace seckill
