// The rules of buying: from a buyer's submission to a claim on stock, and from a claim to an order.
#pragma once

#include "sale/state/staged_book.hpp"
#include "sale/values/problem.hpp"

namespace seckill {

struct Submission {
  std::string buyer;
  SessionId session;
  // As `merge_items` gives them.
  ShortList<SkuQuantity> items;
  std::optional<Money> expected_total;
  RequestKey request;
  // Until when the buyer's pass is good, if they showed one for this session.
  std::optional<Instant> pass_expires_at;
};

// An empty `key` is none.
RequestKey key_of(std::string_view key, const Submission& submission);

struct Claim {
  // Becomes the order's id.
  OrderId id;
  std::string buyer;
  SessionId session;
  ShortList<Portion> portions;
  std::optional<Money> expected_total;
  RequestKey request;
  Instant admitted_at;
  bool had_pass = false;
};

// Whether `make_claim` could have made it. For claims that come back from outside the process.
bool is_well_formed(const Claim& claim);

// The order that this key has won, the id of nothing if there is none, or `key_reused`.
Result<OrderId> find_repeat(const BuyerOrders& orders, RequestKey request);

// Refuses unless buyers may act in the session now.
Result<> check_open(const Catalog& catalog, const Session& session, Instant now);

// The first rule that refuses a submission which is no repeat, or else its claim, yet without an id.
Result<Claim> make_claim(const StagedBook& staged, const Submission& submission);

// Every rule, on the terms as they now are. Only the time is still that of its arrival, so waiting costs it nothing.
Result<> check_claim(const StagedBook& staged, const Claim& claim);

// Refuses a buyer whom their own orders leave nothing to buy in the session.
Result<> check_could_buy(const StagedBook& staged, const Session& session, std::string_view buyer);

// The rules that hold for any taking of stock, a late payment's too.
Result<> check_taking(const StagedBook& staged, const Order& order);

// Takes each line's whole quantity, and notes the limits under which it did.
void take_units(const Catalog& catalog, Order& order);

// The ledger's verdict: the id of the order that answers the claim. Makes that order, or records the refusal under
// the claim's id, so that deciding the same claim again gives the same verdict.
Result<OrderId> decide(StagedBook& staged, const Claim& claim);

}  // namespace seckill
