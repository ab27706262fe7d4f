// What the buyer's, the shop's and the admin's order routes share.
#pragma once

#include "api/router.hpp"
#include "base/json_reader.hpp"
#include "service/node.hpp"

namespace seckill::api {

struct QueuedOrder {
  OrderId id;
  std::string_view status = "queued";
};
BOOST_DESCRIBE_STRUCT(QueuedOrder, (), (id, status))

struct OrderQuery : Paging {
  std::optional<SessionId> session_id;
  std::optional<std::string> buyer;
  std::optional<std::string> shop_order_id;
  std::optional<OrderStatus> status;

  OrderFilter filter() const {
    return {.session = session_id,
            .buyer = buyer,
            .shop_order_id = shop_order_id,
            .status = status,
            .before = cursor_id<OrderId>(),
            .limit = size()};
  }
};
BOOST_DESCRIBE_STRUCT(OrderQuery, (Paging), (session_id, buyer, shop_order_id, status))

Router::Handler list_all_orders(Orders& orders, Actor actor);

void act_on_order(Call& call, Orders& orders, Actor actor, OrderAction action);

template <class Action>
Router::Handler order_action(Orders& orders, Actor actor) {
  return [&orders, actor](Call& call) { act_on_order(call, orders, actor, json::parse<Action>(call.request.body)); };
}

}  // namespace seckill::api
