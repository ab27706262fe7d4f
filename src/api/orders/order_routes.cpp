#include "api/routes.hpp"
#include "base/json/reader.hpp"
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

bool is_unknown(const Result<Order>& order) { return !order && order.error().code == Code::not_found; }

// For an order that may still be queued. A claim can pass from the gate to the ledger between two looks, and is for a
// moment in both, so the ledger is asked first and last.
void ask_about_own_order(Call& call, Checkout& checkout, auto ask_ledger, auto if_queued) {
  const auto id = call.id<OrderId>();
  ask_ledger([=, &checkout, buyer = call.buyer,
              responder = std::move(call.responder)](const Result<Order>& order) mutable {
    if (!is_unknown(order) || !id) return responder.send(respond_with(order));
    checkout.is_queued(buyer, id, [=, responder = std::move(responder)](const Result<bool>& queued) mutable {
      if (!queued) return responder.send(respond_with(queued.error()));
      ask_ledger([if_queued, queued = *queued, responder = std::move(responder)](const Result<Order>& again) mutable {
        responder.send(queued && is_unknown(again) ? respond_with(if_queued) : respond_with(again));
      });
    });
  });
}

void get_own_order(Call& call, Node& node) {
  const auto id = call.id<OrderId>();
  const auto get = [&node, caller = Caller{Actor::buyer, call.buyer}, id](Callback<Result<Order>> done) {
    node.orders.get(caller, id, std::move(done));
  };
  ask_about_own_order(call, node.checkout, get, QueuedOrder{id});
}

template <class Action>
void act_on_own_order(Call& call, Node& node) {
  const auto act = [&node, caller = Caller{Actor::buyer, call.buyer}, id = call.id<OrderId>(),
                    action = json::parse<Action>(call.request.body)](Callback<Result<Order>> done) {
    node.orders.act(caller, id, action, std::move(done));
  };
  ask_about_own_order(call, node.checkout, act, Problem{.code = Code::busy, .detail = "The order is still queued."});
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

template <class Action>
Router::Handler shop_action(Orders& orders) {
  return [&orders](Call& call) {
    auto action = json::parse<Action>(call.request.body);
    // A field that was put in the query, such as `restock`, must not be passed over.
    call.query<NoQuery>();
    orders.act({Actor::shop}, call.id<OrderId>(), std::move(action), reply<Order>(call.responder));
  };
}

}  // namespace

void add_buyer_order_routes(Router& router, Node& node) {
  router.get("/api/order", Role::buyer, [&](Call& call) { list_own_orders(call, node.orders); });
  router.get("/api/order/{id}", Role::buyer, [&](Call& call) { get_own_order(call, node); });
  router.post("/api/order/{id}/confirm", Role::buyer, [&](Call& call) { act_on_own_order<Confirmation>(call, node); });
  router.post("/api/order/{id}/cancel", Role::buyer, [&](Call& call) { act_on_own_order<Cancellation>(call, node); });
}

void add_shop_order_routes(Router& router, Node& node) {
  Orders& orders = node.orders;
  router.get("/shop/order", Role::shop, list_all_orders(orders, Actor::shop));
  router.get("/shop/order/{id}", Role::shop,
             [&](Call& call) { orders.get({Actor::shop}, call.id<OrderId>(), reply<Order>(call.responder)); });
  router.post("/shop/order/{id}/confirm", Role::shop, shop_action<Confirmation>(orders));
  router.post("/shop/order/{id}/extend", Role::shop, shop_action<Extension>(orders));
  router.post("/shop/order/{id}/pay", Role::shop, shop_action<Payment>(orders));
  router.post("/shop/order/{id}/cancel", Role::shop, shop_action<Cancellation>(orders));
  router.post("/shop/order/{id}/refund", Role::shop, shop_action<RefundRequest>(orders));
}

void add_admin_order_routes(Router& router, Node& node) {
  router.get("/admin/seckill/order", Role::admin, list_all_orders(node.orders, Actor::admin));
  router.get("/admin/seckill/order/{id}", Role::admin, [&](Call& call) {
    node.orders.get({Actor::admin}, call.id<OrderId>(), reply<Order>(call.responder, with_history));
  });
}

}  // namespace seckill::api
