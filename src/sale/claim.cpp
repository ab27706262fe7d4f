#include "sale/claim.hpp"

#include <algorithm>

#include "sale/checks.hpp"

namespace seckill {
namespace {

// The products of a claim, in the order of its portions.
struct Basket {
  const Session& session;
  std::span<const Portion> portions;
  ShortList<const Product*> products;

  Money total() const {
    Money sum;
    for (std::size_t i = 0; i < portions.size(); ++i) sum += *products[i]->sale_price * portions[i].units;
    return sum;
  }
};

Result<Basket> resolve(const Catalog& catalog, SessionId session_id, std::span<const Portion> portions) {
  const Session* session = catalog.find_published(session_id);
  if (!session) return no_published_session();
  Basket basket{*session, portions, {}};
  for (const Portion& portion : portions) {
    const Product* product = catalog.find(portion.product);
    if (!product || product->session_id != session_id)
      return refuse(Code::not_found, "The product is no longer in this session.");
    basket.products.push_back(product);
  }
  return basket;
}

Result<> check_running(const Catalog& catalog, const Basket& basket) {
  if (catalog.is_paused(basket.session) || !std::ranges::all_of(basket.products, &Product::enabled)) {
    return refuse(Code::paused);
  }
  if (basket.session.cancelled) return refuse(Code::ended);
  return {};
}

// The one check of a buyer's counter against its cap. `counts` says which of the units they have taken it covers.
template <class Counts>
Result<> check_limit(std::span<const Holding> holdings, std::string_view scope, Limit limit, Units wanted,
                     Counts counts) {
  if (!limit) return {};
  Omitted<OrderId> latest;
  for (const Holding& holding : holdings) {
    for (const Portion& portion : holding.taken) {
      if (!counts(holding, portion)) continue;
      wanted += portion.units;
      latest = std::max(latest.value_or(OrderId{}), holding.id);
    }
  }
  if (wanted <= *limit) return {};
  return refuse({.code = Code::limit_reached, .order_id = latest, .limit = *limit, .scope = scope});
}

Result<> check_limits(const Catalog& catalog, const Basket& basket, std::span<const Holding> holdings) {
  Units units = 0;
  for (std::size_t i = 0; i < basket.portions.size(); ++i) {
    const Portion& wanted = basket.portions[i];
    units += wanted.units;
    Result<> within =
        check_limit(holdings, "product", basket.products[i]->limit_per_buyer, wanted.units,
                    [&](const Holding&, const Portion& taken) { return taken.product == wanted.product; });
    if (within) continue;
    within.error().sku = basket.products[i]->sku;
    return within;
  }
  const Session& session = basket.session;
  TRY(check_limit(holdings, "session", session.limit_per_buyer, units,
                  [&](const Holding& holding, const Portion&) { return holding.session == session.id; }));
  return check_limit(holdings, "activity", catalog.activity_of(session).limit_per_buyer, units,
                     [&](const Holding& holding, const Portion&) {
                       return catalog.sessions().at(holding.session).activity_id == session.activity_id;
                     });
}

Result<> check_stock(const Draft& draft, const Basket& basket) {
  const Product* lacking = nullptr;
  bool may_return = true;
  for (std::size_t i = 0; i < basket.portions.size(); ++i) {
    const StockLevel& level = draft.level(*basket.products[i]);
    if (level.available() >= basket.portions[i].units) continue;
    if (!lacking || level.held == 0) lacking = basket.products[i];
    may_return &= level.held > 0;
  }
  if (!lacking) return {};
  return refuse({.code = Code::sold_out, .sku = lacking->sku, .may_return = may_return});
}

Result<> check_buyer(const Draft& draft, const Basket& basket, std::string_view buyer, Limit max_abandoned,
                     std::optional<Money> expected_total) {
  if (draft.catalog().blocks.contains(buyer)) return refuse(Code::blocked);
  const auto holdings = draft.holdings(buyer);
  const auto abandoned = std::ranges::count_if(
      holdings, [&](const Holding& holding) { return holding.abandoned && holding.session == basket.session.id; });
  if (max_abandoned && abandoned >= *max_abandoned) return refuse(Code::too_many_abandoned);
  if (expected_total && *expected_total != basket.total()) {
    return refuse({.code = Code::price_changed, .total = basket.total()});
  }
  TRY(check_limits(draft.catalog(), basket, holdings));
  return check_stock(draft, basket);
}

// A pass can outlast its turn. One from before the session had a line is good, as its holder has no place.
bool is_out_of_turn(const Book& book, const Session& session, const Claim& claim) {
  if (session.entry != Entry::queue) return false;
  const WaitingLine& line = book.line(session.id);
  const auto position = line.position_of(line.ticket_of(claim.buyer));
  return position && !line.turn_ends(*position, claim.admitted_at);
}

Result<> check_basket(const Draft& draft, const Basket& basket, const Claim& claim) {
  TRY(check_running(draft.catalog(), basket));
  TRY(check_open(draft.catalog(), basket.session, claim.admitted_at));
  if (basket.session.archived) return refuse(Code::ended);
  if (basket.session.entry != Entry::direct && !claim.had_pass) return refuse(Code::pass_required);
  if (is_out_of_turn(draft.book(), basket.session, claim)) return refuse(Code::pass_required);
  return check_buyer(draft, basket, claim.buyer, basket.session.max_abandoned, claim.expected_total);
}

// Lines whose product has been deleted since the claim was made are left out.
Order draw_up(const Draft& draft, const Claim& claim, const Session& session) {
  Order order;
  order.id = claim.id;
  order.buyer = claim.buyer;
  order.session_id = claim.session;
  order.currency = draft.catalog().activity_of(session).currency;
  order.created_at = order.expires_at = draft.now();
  for (const Portion& portion : claim.portions) {
    const Product* product = draft.catalog().find(portion.product);
    if (!product) continue;
    order.items.push_back({{product->sku, product->title, portion.units, *product->sale_price}, product->id});
    order.total += *product->sale_price * portion.units;
  }
  return order;
}

}  // namespace

RequestKey key_of(std::string_view key, const Submission& submission) {
  if (key.empty()) return {};
  auto fingerprint = static_cast<std::uint64_t>(submission.session.value);
  for (const SkuQuantity& item : submission.items) {
    fingerprint = stable_hash(item.sku, stable_hash(std::to_string(item.quantity), fingerprint));
  }
  if (submission.expected_total)
    fingerprint = stable_hash(std::to_string(submission.expected_total->value), fingerprint);
  return {stable_hash(key), fingerprint};
}

bool is_well_formed(const Claim& claim) {
  std::set<ProductId> products;
  const auto fits = [&](const Portion& portion) {
    return portion.units > 0 && portion.units <= max_quantity * Units{max_lines} &&
           products.insert(portion.product).second;
  };
  return !claim.portions.empty() && is_utf8(claim.buyer) && std::ranges::all_of(claim.portions, fits);
}

Result<OrderId> find_repeat(std::span<const Holding> holdings, RequestKey request) {
  if (request.key == 0) return OrderId{};
  for (const Holding& holding : holdings) {
    if (holding.request.key != request.key) continue;
    if (holding.request.fingerprint != request.fingerprint) return refuse(Code::key_reused);
    return holding.id;
  }
  return OrderId{};
}

Result<> check_open(const Catalog& catalog, const Session& session, Instant now) {
  if (catalog.is_paused(session)) return refuse(Code::paused);
  if (session.over_at(now)) return refuse(Code::ended);
  if (now < session.starts_at) return refuse({.code = Code::not_started, .now = now, .starts_at = session.starts_at});
  return {};
}

Result<Claim> make_claim(const Draft& draft, const Submission& submission) {
  const Catalog& catalog = draft.catalog();
  const Session* session = catalog.find_published(submission.session);
  if (!session) return no_published_session();
  Claim claim{{},
              submission.buyer,
              session->id,
              {},
              submission.expected_total,
              submission.request,
              draft.now(),
              submission.pass_expires_at > draft.now()};
  ShortList<const Product*> products;
  for (const SkuQuantity& item : submission.items) {
    const Product* product = catalog.find(session->id, item.sku);
    if (!product) return refuse({.code = Code::not_found, .detail = "This session has no such SKU.", .sku = item.sku});
    claim.portions.push_back({product->id, item.quantity});
    products.push_back(product);
  }
  TRY(check_basket(draft, {*session, view_of(claim.portions), std::move(products)}, claim));
  return claim;
}

Result<> check_claim(const Draft& draft, const Claim& claim) {
  const auto basket = resolve(draft.catalog(), claim.session, view_of(claim.portions));
  if (!basket) return refuse(basket.error());
  return check_basket(draft, *basket, claim);
}

Result<> check_could_buy(const Draft& draft, const Session& session, std::string_view buyer) {
  Result<> verdict;
  if (draft.holdings(buyer).empty()) return verdict;
  for (const ProductId id : draft.catalog().ids_in(session.id)) {
    const Product* product = draft.catalog().find(id);
    const Portion one{id, 1};
    Result<> allowed = check_buyer(draft, {session, {&one, 1}, {product}}, buyer, session.max_abandoned, std::nullopt);
    if (allowed || allowed.error().may_return.value_or(false)) return {};
    if (allowed.error().code != Code::sold_out) verdict = std::move(allowed);
  }
  return verdict;
}

Result<> check_taking(const Draft& draft, const Order& order) {
  std::vector<Portion> portions;
  portions.reserve(order.items.size());
  for (const OrderLine& line : order.items) portions.push_back({line.product, line.quantity});
  const auto basket = resolve(draft.catalog(), order.session_id, portions);
  if (!basket) return refuse(basket.error());
  TRY(check_running(draft.catalog(), *basket));
  return check_buyer(draft, *basket, order.buyer, std::nullopt, std::nullopt);
}

void take_units(const Catalog& catalog, Order& order) {
  const Session& session = catalog.sessions().at(order.session_id);
  order.session_limit = session.limit_per_buyer;
  order.activity_limit = catalog.activity_of(session).limit_per_buyer;
  for (OrderLine& line : order.items) {
    line.taken = line.quantity;
    line.limit = catalog.products().at(line.product).limit_per_buyer;
  }
}

Result<OrderId> decide(Draft& draft, const Claim& claim) {
  const auto holdings = draft.holdings(claim.buyer);
  if (find_holding(holdings, claim.id)) return claim.id;
  Result<OrderId> repeat = find_repeat(holdings, claim.request);
  if (repeat && *repeat) return repeat;

  const Result<> allowed = repeat ? check_claim(draft, claim) : refuse(repeat.error());
  const Session* session = draft.catalog().find(claim.session);
  if (!session || session->archived) return refuse(allowed.error());
  Order order = draw_up(draft, claim, *session);
  if (allowed) {
    order.request = claim.request;
    order.expires_at += std::chrono::seconds(session->checkout_seconds);
    take_units(draft.catalog(), order);
  } else {
    order.status = OrderStatus::rejected;
    order.reason = std::string(name_of(allowed.error().code));
  }
  draft.create(std::move(order));
  if (!allowed) return refuse(allowed.error());
  return claim.id;
}

}  // namespace seckill
