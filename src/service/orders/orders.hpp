#pragma once

#include "ledger/tables/order_queries.hpp"
#include "sale/orders/order_flow.hpp"
#include "service/stores.hpp"

namespace seckill {

struct Caller {
  Actor actor = Actor::buyer;
  // For a buyer, to whom other buyers' orders do not exist.
  std::string buyer;
};

// Orders once they exist. Any thread may call. Callbacks run on any thread and must be brief.
class Orders {
 public:
  static constexpr std::size_t max_replayed = 100;

  explicit Orders(Stores& stores) : stores_(stores) {}

  // Gives the order as the action left it, on disk.
  void act(Caller caller, OrderId id, OrderAction action, Callback<Result<Order>> done);

  void get(Caller caller, OrderId id, Callback<Result<Order>> done);
  void list(Actor actor, OrderFilter filter, Callback<Result<Page<Order>>> done);

  // The newest `max_replayed`, oldest first. Reads the database only for a buyer who has some. The object need not
  // outlive the call.
  void reserved_by(std::string buyer, Callback<Result<std::vector<Order>>> done);

 private:
  Stores& stores_;
};

}  // namespace seckill
