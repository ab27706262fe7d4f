#pragma once

#include "sale/state/book.hpp"

namespace seckill {

// Counts by session and name. Orders count under the name of their status, and under these.
using Tallies = std::map<std::pair<SessionId, std::string_view>, std::int64_t>;
constexpr std::string_view ever_confirmed = "ever_confirmed";
constexpr std::string_view ever_paid = "ever_paid";

// The book at one instant, plus the changes that are staged for one commit. The rules read and write this.
// Later reads see staged orders and stock. They do not see what was given to `put`, so the writer asserts that no other
// work shares a commit with such a change.
class StagedBook {
 public:
  StagedBook(const Book& book, Instant now, ClockJump jump = {})
      : book_(book), now_(now), jump_(jump), last_seq_(book.last_seq) {}

  Instant now() const { return now_; }
  const ClockJump& jump() const { return jump_; }
  const Book& book() const { return book_; }
  const Catalog& catalog() const { return book_.catalog(); }
  const StockLevel& level(const Product& product) const;
  BuyerOrders orders_of(std::string_view buyer) const;

  // Makes a stored order available to `order` and `update`. Also stages its holding if the book may no longer have it.
  // Does nothing if the order was already added.
  void add_stored_order(Order order);
  // Null unless the order was added with `add_stored_order`. The pointer stays valid, and shows later updates.
  const Order* order(OrderId id) const { return lookup(orders_, id); }

  // These two adjust the stock levels by the units that the order has taken, and write its event.
  void create(Order order);
  void update(Order order, Actor actor, EventKind happening = EventKind::new_status);

  // Stores a change that neither the rules nor the API can see, so without a version or an event.
  void update_without_event(Order order);

  // Adds a ticket only once per commit, however often it is called.
  void join(SessionId session, Ticket ticket, bool early);
  // Null if this commit has not changed the line.
  const LineChange* line_change(SessionId session) const { return lookup(lines_, session); }
  LineChange& change_line(SessionId session) { return lines_.try_emplace(session, LineChange{session}).first->second; }

  void add_settlement(Settlement settlement);
  // Takes available units out of stock for a settlement.
  void return_stock(const Product& product, Units units);
  void add_stock(const Product& product, Units units) { change_level(product.id).stock += units; }
  void put(Change change);
  // Whether something was given to `put`.
  bool needs_own_commit() const { return needs_own_commit_; }

  void reserve(std::size_t changes);
  const Changes& changes() const { return changes_; }
  const Tallies& tallies() const { return tallies_; }
  const std::set<OrderId>& updated_orders() const { return updated_; }
  // The orders that were bound to a shop order in this commit.
  const std::vector<OrderId>& bound_orders() const { return bound_; }

  // Unlike the settlements in `changes`, these have their items.
  const std::vector<Settlement>& settlements() const { return settlements_; }

  // All the changes, with those to lines and stock levels last.
  Changes finish();

 private:
  // The order must have been added with `add_stored_order`.
  Order& stored_order(OrderId id);
  StockLevel& change_level(ProductId product);
  void count(const Order& order, Units sign);

  const Book& book_;
  Instant now_;
  ClockJump jump_;
  std::int64_t last_seq_;
  std::map<ProductId, StockLevel> levels_;
  // Only the holdings that differ from the book's.
  TextMap<Holdings> holdings_;
  std::map<OrderId, Order> orders_;
  std::set<OrderId> updated_;
  std::vector<OrderId> bound_;
  std::map<SessionId, LineChange> lines_;
  FlatMap<Ticket, bool> joined_;
  std::vector<Settlement> settlements_;
  Tallies tallies_;
  Changes changes_;
  bool needs_own_commit_ = false;
};

}  // namespace seckill
