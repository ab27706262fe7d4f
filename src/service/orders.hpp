#pragma once

#include "ledger/order_queries.hpp"
#include "sale/order_flow.hpp"
#include "service/stores.hpp"

namespace seckill {

struct Caller {
  Actor actor = Actor::buyer;
  // For a buyer, to whom other buyers' orders do not exist.
  std::string buyer;
};

struct EventPage {
  std::string ledger_id;
  std::vector<OrderEvent> items;
};
BOOST_DESCRIBE_STRUCT(EventPage, (), (ledger_id, items))

// Orders once they exist. Any thread may call. Callbacks run on any thread and must be brief.
class Orders {
 public:
  explicit Orders(Stores& stores) : stores_(stores) {}

  // Gives the order as the action left it, on disk.
  void act(Caller caller, OrderId id, OrderAction action, Callback<Result<Order>> done);

  void get(Caller caller, OrderId id, Callback<Result<Order>> done);
  void list(Actor actor, OrderFilter filter, Callback<Result<Page<Order>>> done);

  // `cursor_invalid` if the cursor is another ledger's, or past this one's end.
  void events(std::optional<std::string> ledger_id, std::int64_t after, std::size_t limit,
              Callback<Result<EventPage>> done);

 private:
  Stores& stores_;
};

}  // namespace seckill
