// What is done to finished sessions, a step at a time: their orders leave memory, and later lose their details.
#pragma once

#include "ledger/transaction.hpp"
#include "sale/catalog/retention.hpp"

namespace seckill {

// How far a pass over a session's orders has come.
struct Sweep {
  SessionId session;
  bool erasing = false;
  std::int64_t order_count = 0;
  OrderId after;
};

bool has_archive_work(const Catalog& catalog, Instant now, const Retention& retention);

// Needs a commit of its own. Give it what the last step returned.
Sweep do_archive_work(Transaction& transaction, const Sweep& last, const Retention& retention);

}  // namespace seckill
