// Archives finished sessions in steps, which removes their orders from memory. Later it erases the orders' details.
#pragma once

#include "ledger/transaction.hpp"
#include "sale/catalog/retention.hpp"

namespace seckill {

// The progress of one pass over a session's orders.
struct Sweep {
  SessionId session;
  bool erasing = false;
  std::int64_t order_count = 0;
  OrderId after;
};

bool has_archive_work(const Catalog& catalog, Instant now, const Retention& retention);

// Does one step, which needs its own commit. `last` is what the previous step returned.
Sweep do_archive_work(Transaction& transaction, const Sweep& last, const Retention& retention);

}  // namespace seckill
