// Price rates and the price guard.
#include "rules/table.hpp"
#include "rules/test_shop.hpp"
#include "sale/catalog/terms.hpp"

namespace seckill {
namespace {

void give_rate(Product& product, Money original_price, double rate) {
  product.original_price = original_price;
  product.price_rate = Rate::from_number(rate).value();
  choose_price_or_rate(product, {.price_rate = true});
}

struct Rounding {
  std::string name;
  std::int64_t original_price = 0;
  double rate = 0;
  std::int64_t sale_price = 0;
};

const std::vector<Rounding> roundings{
    {"exact", 1000, 0.8, 800},
    {"a half", 2545, 0.9, 2291},
    {"a half that a double puts lower", 50, 0.29, 15},
    {"a half from three decimals", 1500, 0.567, 851},
    {"over a half", 101, 0.333, 34},
    {"under a half", 100, 0.333, 33},
    {"the whole price", 999, 1, 999},
};

TEST_TABLE(PriceRate, IsExactAndRoundsHalfUp, roundings) {
  TestShop shop;
  const SessionId sale = shop.add_sale({.published = false});
  must(shop.edit(sale, [&](Objects& to) { give_rate(to.product, {row.original_price}, row.rate); }));
  EXPECT_EQ(shop.product(sale).sale_price.value().value, row.sale_price);
}

// An edit of a product that costs 800, by a rate of 0.8.
struct PriceChoice {
  std::string name;
  std::int64_t original_price = 0;
  std::optional<Money> given_price;
  std::optional<Rate> given_rate;
  bool from_sheet = false;
  std::string outcome;
  std::int64_t price = 0;
  std::optional<Rate> rate;
};

constexpr Rate half{500'000};
constexpr Rate stored_rate{800'000};

// clang-format off
const std::vector<PriceChoice> price_choices{
  {"nothing",                         1000, {},         {},   false, "ok", 800,  stored_rate},
  {"a new original price",            2000, {},         {},   false, "ok", 1600, stored_rate},
  {"a new rate",                      1000, {},         half, false, "ok", 500,  half},
  {"a new price",                     1000, Money{700}, {},   false, "ok", 700,  {}},
  {"the same price",                  1000, Money{800}, {},   false, "ok", 800,  {}},
  {"a new price from a sheet",        1000, Money{700}, {},   true,  "ok", 700,  {}},
  {"the same price from a sheet",     1000, Money{800}, {},   true,  "ok", 800,  stored_rate},
  {"a price and a rate that agree",   1000, Money{500}, half, false, "ok", 500,  half},
  {"a price and a rate that differ",  1000, Money{700}, half, false, "invalid_request price_rate", 800, stored_rate},
};
// clang-format on

TEST_TABLE(PriceOrRate, FollowsWhatTheEditGives, price_choices) {
  TestShop shop;
  const SessionId sale = shop.add_sale({.published = false});
  must(shop.edit(sale, [](Objects& to) { give_rate(to.product, {1000}, 0.8); }));
  Product product = shop.product(sale);
  product.original_price = {row.original_price};
  if (row.given_price) product.sale_price = row.given_price;
  if (row.given_rate) product.price_rate = row.given_rate;
  choose_price_or_rate(product, {row.given_price.has_value(), row.given_rate.has_value(), row.from_sheet});
  EXPECT_EQ(outcome(shop.save(product)), row.outcome);
  EXPECT_EQ(shop.product(sale).sale_price.value().value, row.price);
  EXPECT_EQ(shop.product(sale).price_rate, row.rate);
}

TEST(RatedPrice, IsRoundedPerUnitAndNotPerOrder) {
  TestShop shop;
  const SessionId sale = shop.add_sale({.product_limit = {}, .published = false});
  must(shop.edit(sale, [](Objects& to) { give_rate(to.product, {2545}, 0.9); }));
  must(shop.publish(sale));
  EXPECT_EQ(shop.order(shop.buy("alice", sale, 10)).total.value, 22910);
}

struct GuardedPrice {
  std::string name;
  std::int64_t original_price = 0;
  std::int64_t sale_price = 0;
  double min_price_rate = 0;
  std::string outcome;

  SessionId add_sale(TestShop& shop, bool published) const {
    const ActivityId activity = shop.add_activity({.min_price_rate = Rate::from_number(min_price_rate).value()});
    return shop.add_sale({.opens_in = 24h, .skus = {}, .published = published, .activity = activity});
  }

  Product product(TestShop& shop, SessionId sale) const {
    Product product = shop.new_product(sale, "B");
    product.original_price = {original_price};
    product.sale_price = Money{sale_price};
    return product;
  }
};

const std::vector<GuardedPrice> guarded_prices{
    {"a missing digit", 1699, 299, 0.2, "price_guard"},
    {"one cent", 2000, 1, 0.2, "price_guard"},
    {"zero", 1699, 0, 0.2, "price_guard"},
    {"zero without a lowest rate", 2000, 0, 0, "price_guard"},
    {"above the original", 1699, 1700, 0.2, "price_guard"},
    {"the original", 1699, 1699, 0.2, "ok"},
    {"just under the lowest rate", 1699, 339, 0.2, "price_guard"},
    {"just over the lowest rate", 1699, 340, 0.2, "ok"},
    {"under a higher lowest rate", 100, 54, 0.55, "price_guard"},
    {"exactly the lowest rate", 100, 55, 0.55, "ok"},
};

TEST_TABLE(PriceGuard, ChecksADraftAtPublishing, guarded_prices) {
  TestShop shop;
  const SessionId sale = row.add_sale(shop, false);
  must(shop.save(row.product(shop, sale)));
  EXPECT_EQ(outcome(shop.publish(sale)), row.outcome);
  EXPECT_EQ(shop.session(sale).published, row.outcome == "ok");
  EXPECT_EQ(outcome(shop.publish(sale, Reason::given)), "ok");
}

TEST_P(PriceGuard, ChecksAProductThatIsAddedAfterPublishing) {
  TestShop shop;
  const Product product = row.product(shop, row.add_sale(shop, true));
  EXPECT_EQ(outcome(shop.save(product)), row.outcome);
  EXPECT_EQ(outcome(shop.save(product, Reason::given)), "ok");
}

struct PriceEdit {
  std::string name;
  Edit edit;
};

const std::vector<PriceEdit> guarded_edits{
    {"a low price", [](Objects& to) { to.product.sale_price = Money{100}; }},
    {"a price above the original", [](Objects& to) { to.product.sale_price = Money{2001}; }},
    {"a low rate", [](Objects& to) { give_rate(to.product, {2000}, 0.08); }},
    {"a high original price", [](Objects& to) { to.product.original_price = {200'000}; }},
    {"a fraction of the former price", [](Objects& to) { give_rate(to.product, {200}, 0.8); }},
};

TEST_TABLE(GuardedEdit, NeedsAReasonAfterPublishing, guarded_edits) {
  TestShop shop;
  const SessionId sale = shop.add_sale({.opens_in = 24h});
  const std::size_t changes = shop.change_count();
  const Result<> result = shop.edit(sale, row.edit);
  ASSERT_EQ(outcome(result), "price_guard");
  EXPECT_EQ(guarded_skus(result.error()), Texts{"A"});
  EXPECT_EQ(shop.change_count(), changes);
  EXPECT_EQ(outcome(shop.edit(sale, row.edit, Reason::given)), "ok");
}

TEST_P(GuardedEdit, IsShownByTheLock) {
  TestShop shop;
  const Result<> result = shop.edit(shop.add_sale({.opens_in = 10min}), row.edit);
  ASSERT_EQ(outcome(result), "locked");
  EXPECT_EQ(guarded_skus(result.error()), Texts{"A"});
}

}  // namespace
}  // namespace seckill
