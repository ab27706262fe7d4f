#include "api/routes.hpp"
#include "base/json_reader.hpp"
#include "service/node.hpp"

namespace seckill::api {
namespace {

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
            .before = cursor_key<OrderId>(),
            .limit = size()};
  }
};
BOOST_DESCRIBE_STRUCT(OrderQuery, (Paging), (session_id, buyer, shop_order_id, status))

struct NoQuery {};
BOOST_DESCRIBE_STRUCT(NoQuery, (), ())

struct OrderWithHistory : OrderFacts {
  std::vector<Step> history;
};
BOOST_DESCRIBE_STRUCT(OrderWithHistory, (OrderFacts), (history))

OrderWithHistory with_history(const Order& order) {
  const OrderStatus first = order.status == OrderStatus::rejected ? order.status : OrderStatus::reserved;
  OrderWithHistory shown{order, {{{.status = first}, order.created_at, Actor::buyer}}};
  shown.history.insert(shown.history.end(), order.history.begin(), order.history.end());
  return shown;
}

// A claim can pass from the gate to the ledger between two looks, so the ledger is asked both first and last.
void get_own_order(Call& call, Node& node) {
  const Caller caller{Actor::buyer, call.buyer};
  const auto id = call.id<OrderId>();
  node.orders.get(caller, id,
                  [&node, caller, id, responder = std::move(call.responder)](const Result<Order>& order) mutable {
                    if (order || order.error().code != Code::not_found || !id)
                      return responder.send(respond_with(order));
                    node.checkout.is_queued(
                        caller.buyer, id,
                        [&node, caller, id, responder = std::move(responder)](const Result<bool>& queued) mutable {
                          if (!queued) return responder.send(respond_with(queued.error()));
                          if (*queued) return responder.send(respond_with(QueuedOrder{id}));
                          node.orders.get(caller, id, reply<Order>(responder));
                        });
                  });
}

void list_own_orders(Call& call, Orders& orders) {
  OrderFilter filter = call.query<OrderQuery>().filter();
  filter.buyer = call.buyer;
  filter.with_lapsed = false;
  orders.list(Actor::buyer, std::move(filter), reply<Page<Order>>(call.responder));
}

Router::Handler list_all_orders(Orders& orders, Actor actor) {
  return [&orders, actor](Call& call) {
    OrderFilter filter = call.query<OrderQuery>().filter();
    orders.list(actor, std::move(filter), reply<Page<Order>>(call.responder));
  };
}

void act_on_order(Call& call, Orders& orders, Actor actor, OrderAction action) {
  // A field that was put in the query, such as `restock`, must not be passed over.
  if (call.strict_query) call.query<NoQuery>();
  orders.act({actor, call.buyer}, call.id<OrderId>(), std::move(action), reply<Order>(call.responder));
}

template <class Action>
Router::Handler order_action(Orders& orders, Actor actor) {
  return [&orders, actor](Call& call) { act_on_order(call, orders, actor, json::parse<Action>(call.request.body)); };
}

}  // namespace

void add_buyer_order_routes(Router& router, Node& node) {
  router.get("/api/order", Role::buyer, [&](Call& call) { list_own_orders(call, node.orders); });
  router.get("/api/order/{id}", Role::buyer, [&](Call& call) { get_own_order(call, node); });
  router.post("/api/order/{id}/confirm", Role::buyer, order_action<Confirmation>(node.orders, Actor::buyer));
  router.post("/api/order/{id}/cancel", Role::buyer, order_action<Cancellation>(node.orders, Actor::buyer));
}

void add_shop_order_routes(Router& router, Node& node) {
  Orders& orders = node.orders;
  router.get("/shop/order", Role::shop, list_all_orders(orders, Actor::shop));
  router.get("/shop/order/{id}", Role::shop,
             [&](Call& call) { orders.get({Actor::shop}, call.id<OrderId>(), reply<Order>(call.responder)); });
  router.post("/shop/order/{id}/confirm", Role::shop, order_action<Confirmation>(orders, Actor::shop));
  router.post("/shop/order/{id}/extend", Role::shop, order_action<Extension>(orders, Actor::shop));
  router.post("/shop/order/{id}/pay", Role::shop, order_action<Payment>(orders, Actor::shop));
  router.post("/shop/order/{id}/cancel", Role::shop, order_action<Cancellation>(orders, Actor::shop));
  router.post("/shop/order/{id}/refund", Role::shop, order_action<RefundRequest>(orders, Actor::shop));
}

void add_admin_order_routes(Router& router, Node& node) {
  router.get("/admin/seckill/order", Role::admin, list_all_orders(node.orders, Actor::admin));
  router.get("/admin/seckill/order/{id}", Role::admin, [&](Call& call) {
    node.orders.get({Actor::admin}, call.id<OrderId>(), reply<Order>(call.responder, with_history));
  });
}

}  // namespace seckill::api
