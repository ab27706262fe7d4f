#pragma once

#include <span>

#include "sale/buyers.hpp"
#include "sale/change.hpp"
#include "sale/key_filter.hpp"

namespace seckill {

// The ledger's committed state, as far as the rules need it: the catalog, and the orders of sessions not yet archived.
class Book {
 public:
  // How many feed records, and how many events in them, have been applied.
  std::int64_t position = 0;
  std::int64_t last_seq = 0;
  KeyFilter archived_keys;

  const Catalog& catalog() const { return catalog_; }
  std::span<const Holding> holdings(std::string_view buyer) const { return buyers_.find(buyer); }

  // Every live session has one.
  const WaitingLine& line(SessionId session) const { return lines_.at(session); }

  // The held orders whose deadline has come, earliest first.
  std::vector<OrderId> overdue(Instant now, std::size_t at_most) const;

  // Not when a session comes back from the archive: its orders are in the tables alone.
  bool can_follow(const Changes& changes) const;
  void apply(const Change& change);
  void put(const Order& order);

 private:
  void forget_orders_of(SessionId session);

  Catalog catalog_;
  Buyers buyers_;
  std::map<SessionId, WaitingLine> lines_;
  std::set<std::pair<Instant, OrderId>> deadlines_;
};

}  // namespace seckill
