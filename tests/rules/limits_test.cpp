// Limits per buyer, and the cap on abandoned orders.
#include "rules/table.hpp"
#include "rules/test_shop.hpp"

namespace seckill {
namespace {

struct Level {
  std::string name;
  Limit& (*limit)(Objects&);

  void set(TestShop& shop, SessionId sale, Limit value) const {
    must(shop.edit(sale, [&](Objects& objects) { limit(objects) = value; }, Reason::given));
  }
};

const std::vector<Level> levels{
    {"product", [](Objects& objects) -> Limit& { return objects.product.limit_per_buyer; }},
    {"session", [](Objects& objects) -> Limit& { return objects.session.limit_per_buyer; }},
    {"activity", [](Objects& objects) -> Limit& { return objects.activity.limit_per_buyer; }},
};

TEST_TABLE(Limits, CountHeldAndSoldUnits, levels) {
  TestShop shop;
  const SessionId sale = shop.add_sale({.stock = 20, .product_limit = {}});
  row.set(shop, sale, 4);
  shop.pay(shop.buy("alice", sale, 2));
  const OrderId held = shop.buy("alice", sale);
  must(shop.act(held, Confirmation{}));
  const Result<OrderId> refused = shop.submit("alice", sale, 2);
  ASSERT_EQ(outcome(refused), "limit_reached");
  EXPECT_EQ(refused.error().order_id.value_or(OrderId{}), held);
  EXPECT_EQ(outcome(shop.submit("alice", sale)), "ok");
  EXPECT_EQ(outcome(shop.submit("alice", sale)), "limit_reached");
  EXPECT_EQ(outcome(shop.submit("bob", sale, 4)), "ok");
}

TEST_P(Limits, SayWhichWasReached) {
  TestShop shop;
  const SessionId sale = shop.add_sale({.product_limit = {}});
  row.set(shop, sale, 2);
  const Result<OrderId> refused = shop.submit("alice", sale, 3);
  ASSERT_EQ(outcome(refused), "limit_reached");
  EXPECT_EQ(refused.error().limit.value_or(0), 2);
  EXPECT_EQ(refused.error().scope.value_or(""), row.name);
}

TEST_P(Limits, CountEarlierOrdersAndLeaveThemAlone) {
  TestShop shop;
  const SessionId sale = shop.add_sale({.stock = 20, .product_limit = {}});
  const OrderId earlier = shop.buy("alice", sale, 3);
  row.set(shop, sale, 2);
  EXPECT_EQ(outcome(shop.submit("alice", sale)), "limit_reached");
  EXPECT_EQ(name_of(shop.order(shop.pay(earlier)).status), "paid");
  row.set(shop, sale, 4);
  EXPECT_EQ(outcome(shop.submit("alice", sale, 2)), "limit_reached");
  EXPECT_EQ(outcome(shop.submit("alice", sale)), "ok");
  row.set(shop, sale, std::nullopt);
  EXPECT_EQ(outcome(shop.submit("alice", sale, 10)), "ok");
}

TEST_P(Limits, DoNotCountReleasedUnits) {
  TestShop shop;
  const SessionId sale = shop.add_sale({.product_limit = {}});
  row.set(shop, sale, 1);
  shop.expire(shop.buy("alice", sale));
  shop.cancel(shop.buy("alice", sale), Actor::buyer);
  shop.cancel(shop.buy("alice", sale), Actor::shop);
  must(shop.act(shop.pay(shop.buy("alice", sale)), RefundRequest{"refund", true}));
  EXPECT_EQ(outcome(shop.submit("alice", sale)), "ok");
}

TEST_P(Limits, CountRefundedUnitsThatWereNotRestocked) {
  TestShop shop;
  const SessionId sale = shop.add_sale({.product_limit = {}});
  row.set(shop, sale, 1);
  must(shop.act(shop.pay(shop.buy("alice", sale)), RefundRequest{"refund", false}));
  EXPECT_EQ(outcome(shop.submit("alice", sale)), "limit_reached");
}

TEST(LimitLevels, EachSpansExactlyItsOwnLevel) {
  TestShop shop;
  const SaleSetup setup{.skus = {"A", "B", "C"}, .activity = shop.add_activity({.limit_per_buyer = 3})};
  const SessionId first = shop.add_sale(setup);
  const SessionId second = shop.add_sale(setup);
  for (const SessionId sale : {first, second}) levels.at(1).set(shop, sale, 2);
  const auto scope_reached = [&](SessionId sale, const std::string& sku) {
    const Result<OrderId> result = shop.submit("alice", sale, 1, sku);
    return result ? "none" : result.error().scope.value();
  };
  EXPECT_EQ(scope_reached(first, "A"), "none");
  EXPECT_EQ(scope_reached(first, "A"), "product");
  EXPECT_EQ(scope_reached(first, "B"), "none");
  EXPECT_EQ(scope_reached(first, "C"), "session");
  EXPECT_EQ(scope_reached(second, "A"), "none");
  EXPECT_EQ(scope_reached(second, "B"), "activity");
  EXPECT_EQ(scope_reached(shop.add_sale(), "A"), "none");
}

TEST(LimitRefusal, NamesOnlyAnOrderThatCounts) {
  TestShop shop;
  const SessionId sale = shop.add_sale({.skus = {"A", "B"}});
  shop.cancel(shop.buy("alice", sale), Actor::buyer);
  const Result<OrderId> too_many = shop.submit("alice", sale, 2);
  ASSERT_EQ(outcome(too_many), "limit_reached");
  EXPECT_FALSE(too_many.error().order_id);
  const OrderId counting = shop.buy("alice", sale);
  shop.buy("alice", sale, 1, "B");
  const Result<OrderId> again = shop.submit("alice", sale);
  ASSERT_EQ(outcome(again), "limit_reached");
  EXPECT_EQ(again.error().order_id.value_or(OrderId{}), counting);
}

struct Ending {
  std::string name;
  void (*end)(TestShop&, OrderId);
  bool abandons = false;
};

const std::vector<Ending> endings{
    {"expiry", [](TestShop& shop, OrderId id) { shop.expire(id); }, true},
    {"expiry after confirming",
     [](TestShop& shop, OrderId id) {
       must(shop.act(id, Confirmation{}, Actor::buyer));
       shop.expire(id);
     },
     true},
    {"the buyer cancels", [](TestShop& shop, OrderId id) { shop.cancel(id, Actor::buyer); }, true},
    {"the buyer cancels three times",
     [](TestShop& shop, OrderId id) {
       for (int repeat = 0; repeat < 3; ++repeat) shop.cancel(id, Actor::buyer);
     },
     true},
    {"the shop cancels", [](TestShop& shop, OrderId id) { shop.cancel(id, Actor::shop); }, false},
    {"an admin cancels", [](TestShop& shop, OrderId id) { shop.cancel(id, Actor::admin); }, false},
    {"a refund", [](TestShop& shop, OrderId id) { must(shop.act(shop.pay(id), RefundRequest{"refund", true})); },
     false},
};

TEST_TABLE(AbandonedOrders, StopOneBuyerInOneSessionAtTheThird, endings) {
  TestShop shop;
  const SessionId sale = shop.add_sale();
  for (int order = 0; order < 3; ++order) row.end(shop, shop.buy("alice", sale));
  EXPECT_EQ(outcome(shop.submit("alice", sale)), row.abandons ? "too_many_abandoned" : "ok");
  EXPECT_EQ(outcome(shop.submit("bob", sale)), "ok");
  EXPECT_EQ(outcome(shop.submit("alice", shop.add_sale({.activity = shop.session(sale).activity_id}))), "ok");
}

TEST_P(AbandonedOrders, DoNotCountWithoutACap) {
  TestShop shop;
  const SessionId sale = shop.add_sale();
  must(shop.edit(sale, [](Objects& objects) { objects.session.max_abandoned.reset(); }, Reason::given));
  for (int order = 0; order < 4; ++order) row.end(shop, shop.buy("alice", sale));
  EXPECT_EQ(outcome(shop.submit("alice", sale)), "ok");
}

}  // namespace
}  // namespace seckill
