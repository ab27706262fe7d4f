// The state table of docs/orders.md: every action on an order in every status.
#include "rules/table.hpp"
#include "rules/test_shop.hpp"
#include "sale/buying/claim.hpp"

namespace seckill {
namespace {

using enum OrderStatus;

// `bind` is a confirm that brings a shop order. `repay` is a payment with another id than the first.
BOOST_DEFINE_ENUM_CLASS(Action, confirm, bind, extend, pay, repay, cancel, refund, deadline)
constexpr std::size_t action_count = 8;

// A cell is the new status, or one of these. Only `updated` changes the order.
constexpr std::string_view same = "same";
constexpr std::string_view updated = "updated";
constexpr std::string_view wrong = "wrong_status";
constexpr std::string_view twice = "already_paid payment_id";

struct StateRow {
  OrderStatus from;
  std::array<std::string_view, action_count> cells;
};

// clang-format off
constexpr std::array<StateRow, 8> state_table{{
  //             confirm      bind         extend   pay     repay   cancel       refund      deadline
  {reserved,   {"confirmed", "confirmed", updated, "paid", "paid", "cancelled", wrong,      "expired"}},
  {confirmed,  {same,        updated,     updated, "paid", "paid", "cancelled", wrong,      "expired"}},
  {paid,       {same,        updated,     wrong,   same,   twice,  wrong,       "refunded", same}},
  {expired,    {wrong,       wrong,       wrong,   "paid", "paid", same,        wrong,      same}},
  {cancelled,  {wrong,       wrong,       wrong,   "paid", "paid", same,        wrong,      same}},
  {refund_due, {wrong,       wrong,       wrong,   same,   twice,  wrong,       "refunded", same}},
  {refunded,   {wrong,       wrong,       wrong,   same,   twice,  wrong,       wrong,      same}},
  {rejected,   {wrong,       wrong,       wrong,   wrong,  wrong,  wrong,       wrong,      same}},
}};
// clang-format on

std::vector<Actor> actors_of(Action action) {
  if (action == Action::deadline) return {Actor::system};
  if (action == Action::confirm || action == Action::cancel) return {Actor::buyer, Actor::shop, Actor::admin};
  return {Actor::shop, Actor::admin};
}

struct Cell {
  std::string name;
  OrderStatus from;
  Action action;
  Actor actor;
  std::string_view result;
};

std::vector<Cell> list_cells() {
  std::vector<Cell> cells;
  for (const StateRow& row : state_table) {
    for (std::size_t column = 0; column < action_count; ++column) {
      const auto action = static_cast<Action>(column);
      for (const Actor actor : actors_of(action)) {
        std::string name(name_of(row.from));
        name.append(" ").append(name_of(action)).append(" by ").append(name_of(actor));
        cells.push_back({name, row.from, action, actor, row.cells.at(column)});
      }
    }
  }
  return cells;
}

const std::vector<Cell> cells = list_cells();

// A claim for more than the stock, which reaches the ledger.
OrderId rejected_order(TestShop& shop, SessionId sale) {
  const Claim claim{.id = shop.new_id<OrderId>(),
                    .buyer = "alice",
                    .session = sale,
                    .portions = {{shop.product(sale).id, 6}},
                    .admitted_at = shop.now};
  must(shop.commit([&](StagedBook& staged) -> Result<> {
    EXPECT_EQ(outcome(decide(staged, claim)), "sold_out");
    return {};
  }));
  return claim.id;
}

// For two units.
OrderId order_in(OrderStatus status, TestShop& shop, SessionId sale) {
  if (status == rejected) return rejected_order(shop, sale);
  const OrderId id = shop.buy("alice", sale, 2);
  if (status == confirmed) must(shop.act(id, Confirmation{}, Actor::buyer));
  if (status == expired) shop.expire(id);
  if (status == cancelled) shop.cancel(id, Actor::buyer);
  if (status == refund_due) shop.cancel(id, Actor::shop);
  if (status == paid || status == refund_due || status == refunded) shop.pay(id);
  if (status == refunded) must(shop.act(id, RefundRequest{"earlier", true}));
  return id;
}

Result<> perform(TestShop& shop, OrderId id, Action action, Actor actor) {
  switch (action) {
    case Action::confirm:
      return shop.act(id, Confirmation{}, actor);
    case Action::bind:
      return shop.act(id, Confirmation{.shop_order_id = "shop order"}, actor);
    case Action::extend:
      return shop.act(id, Extension{shop.now + 24h}, actor);
    case Action::pay:
      return shop.act(id, Payment{"payment"}, actor);
    case Action::repay:
      return shop.act(id, Payment{"another payment"}, actor);
    case Action::cancel:
      return shop.act(id, Cancellation{}, actor);
    case Action::refund:
      return shop.act(id, RefundRequest{"refund", true}, actor);
    case Action::deadline:
      shop.now += 1h;
      shop.release_overdue();
  }
  return {};
}

// Of five units.
Counts counts_in(OrderStatus status) {
  if (status == reserved || status == confirmed) return {3, 2, 0};
  if (status == paid) return {3, 0, 2};
  return {5, 0, 0};
}

TEST_TABLE(OrderStates, FollowTheTable, cells) {
  TestShop shop;
  const SessionId sale = shop.add_sale({.stock = 5, .product_limit = {}});
  const OrderId id = order_in(row.from, shop, sale);
  const Order before = shop.order(id);
  ASSERT_EQ(name_of(before.status), name_of(row.from));
  // So that a deadline that starts again is seen to move.
  shop.now += 30s;
  shop.events.clear();

  const Result<> result = perform(shop, id, row.action, row.actor);

  const Order& after = shop.order(id);
  const std::optional<OrderStatus> new_status = enum_named<OrderStatus>(row.result);
  const bool is_refused = row.result == wrong || row.result == twice;
  EXPECT_EQ(outcome(result), is_refused ? row.result : "ok");
  EXPECT_EQ(name_of(after.status), name_of(new_status.value_or(row.from)));
  EXPECT_EQ(shop.counts(sale), counts_in(after.status));
  if (new_status || row.result == updated) {
    EXPECT_EQ(shop.events, Texts{"order." + std::string(row.result)});
    EXPECT_EQ(after.version, before.version + 1);
    EXPECT_EQ(name_of(after.history.back().by), name_of(row.actor));
  } else {
    EXPECT_EQ(shop.events, Texts{});
    EXPECT_EQ(after.version, before.version);
    EXPECT_EQ(after.payment_id.value_or(""), before.payment_id.value_or(""));
  }
  const bool moves_deadline = new_status == confirmed || (row.action == Action::extend && !is_refused);
  EXPECT_EQ(after.expires_at != before.expires_at, moves_deadline);
}

TEST(OrderDeadline, CountsFromItsFirstMillisecondEvenBeforeTheHousekeeperComes) {
  TestShop shop;
  const SessionId sale = shop.add_sale();
  const OrderId in_time = shop.buy("alice", sale);
  const OrderId late = shop.buy("bob", sale);
  shop.now = shop.order(late).expires_at - 1ms;
  EXPECT_EQ(outcome(shop.act(in_time, Confirmation{})), "ok");
  shop.now += 1ms;
  EXPECT_EQ(outcome(shop.act(late, Confirmation{})), "wrong_status");
  EXPECT_EQ(name_of(shop.order(late).status), "expired");
}

TEST(BoundOrder, IsCancelledOnlyByTheShopAndKeepsItsShopOrder) {
  TestShop shop;
  const OrderId id = shop.buy("alice", shop.add_sale());
  must(shop.act(id, Confirmation{.shop_order_id = "1"}));
  EXPECT_EQ(outcome(shop.act(id, Confirmation{.shop_order_id = "2"})), "already_bound shop_order_id");
  EXPECT_EQ(outcome(shop.act(id, Cancellation{}, Actor::buyer)), "bound_to_shop");
  EXPECT_EQ(outcome(shop.act(id, Cancellation{}, Actor::shop)), "ok");
  EXPECT_EQ(shop.order(id).reason.value_or(""), "cancelled_by_shop");
}

struct Obstacle {
  std::string name;
  std::function<void(TestShop&, SessionId, OrderId)> arise;
  std::string reason;
};

const std::vector<Obstacle> obstacles{
    {"the units have gone", [](TestShop& shop, SessionId sale, OrderId) { must(shop.add_stock(sale, -10)); },
     "sold_out"},
    {"the buyer has bought again", [](TestShop& shop, SessionId sale, OrderId) { shop.buy("alice", sale); },
     "limit_reached"},
    {"the buyer is blocked", [](TestShop& shop, SessionId, OrderId) { shop.put(Block{"alice"}); }, "blocked"},
    {"selling is off", [](TestShop& shop, SessionId, OrderId) { shop.put(MasterSwitch{false}); }, "paused"},
    {"the shop has cancelled it", [](TestShop& shop, SessionId, OrderId id) { shop.cancel(id, Actor::shop); },
     "cancelled_by_shop"},
};

TEST_TABLE(LatePayment, IsDueForARefund, obstacles) {
  TestShop shop;
  const SessionId sale = shop.add_sale();
  const OrderId id = shop.expire(shop.buy("alice", sale));
  row.arise(shop, sale, id);
  const Counts before = shop.counts(sale);
  shop.pay(id);
  EXPECT_EQ(shop.events.back(), "order.refund_due");
  EXPECT_EQ(shop.order(id).reason.value_or(""), row.reason);
  EXPECT_EQ(shop.counts(sale), before);
}

}  // namespace
}  // namespace seckill
