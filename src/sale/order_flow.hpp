// The order state table. Each step takes an order that the draft has recalled, and a refusal changes nothing.
#pragma once

#include "sale/draft.hpp"
#include "sale/problem.hpp"

namespace seckill {

constexpr std::size_t max_details_bytes = 4096;
constexpr std::size_t max_refunds = 1000;

struct Confirmation {
  std::optional<RawJson> details;
  std::optional<std::string> shop_order_id;
};
BOOST_DESCRIBE_STRUCT(Confirmation, (), (details, shop_order_id))

struct Extension {
  Instant expires_at;
};
BOOST_DESCRIBE_STRUCT(Extension, (), (expires_at))

struct Payment {
  std::string payment_id;
};
BOOST_DESCRIBE_STRUCT(Payment, (), (payment_id))

struct Cancellation {
  std::optional<std::string> reason;
};
BOOST_DESCRIBE_STRUCT(Cancellation, (), (reason))

struct RefundRequest {
  std::string refund_id;
  std::optional<bool> restock;
  // Unset is all that is left.
  std::optional<ShortList<SkuQuantity>> items;
};
BOOST_DESCRIBE_STRUCT(RefundRequest, (), (refund_id, restock, items))

using OrderAction = std::variant<Confirmation, Extension, Payment, Cancellation, RefundRequest>;

// Checks what can be checked without the order.
Result<> validate(const OrderAction& action, Actor actor);

// Takes a valid action. A deadline that has passed counts first, whether or not the timer has come to it.
Result<> act(Draft& draft, const Order& order, const OrderAction& action, Actor actor);

// A confirmed order that is due gets `grace` more instead, if that is not zero.
void expire_if_due(Draft& draft, const Order& order, Duration grace = {});

}  // namespace seckill
