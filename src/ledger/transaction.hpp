#pragma once

#include "base/time/clock_watch.hpp"
#include "ledger/sql.hpp"
#include "sale/buying/claim.hpp"

namespace seckill {

// One commit in the making, under the ledger's lock, on a book that has caught up with it.
class Transaction {
 public:
  Transaction(sql::Connection& connection, const Book& book, const ClockReading& time)
      : sql(connection), staged(book, time.now, time.jump) {}

  sql::Connection& sql;
  StagedBook staged;
  // What it and earlier commits overwrote must not linger in the store's log.
  bool erases = false;

  // Reads these orders, and adds them to the staged book.
  void fetch_orders(std::vector<OrderId> ids);

  // Whether the claim's id is that of another buyer's order, as it can be once two nodes have been given one number.
  bool id_is_taken(const Claim& claim);

  // A buyer who is about to take stock in a session, under an idempotency key or none.
  struct Taker {
    std::string_view buyer;
    SessionId session;
    std::uint64_t key = 0;
  };

  // Makes known the archived orders that could repeat a taker's key or count against their limits.
  void fetch_archived_orders(std::span<const Taker> takers);
};

}  // namespace seckill
