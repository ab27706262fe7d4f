#include "sale/order.hpp"

#include <algorithm>

namespace seckill {

std::string EventType::text() const {
  return std::string("order.").append(happening == Happening::new_status ? name_of(status) : name_of(happening));
}

Holding::Holding(const Order& order)
    : id(order.id),
      session(order.session_id),
      request(order.request),
      expires_at(order.expires_at),
      status(order.status),
      abandoned(status == OrderStatus::expired ||
                (status == OrderStatus::cancelled && order.cancelled_by == Actor::buyer)) {
  for (const OrderLine& line : order.items) {
    if (line.taken > 0) taken.push_back({line.product, line.taken});
  }
}

const Holding* find_holding(std::span<const Holding> holdings, OrderId id) {
  const auto place = std::ranges::lower_bound(holdings, id, {}, &Holding::id);
  return place != holdings.end() && place->id == id ? &*place : nullptr;
}

void remember(Holdings& holdings, Holding holding) {
  const auto place = std::ranges::lower_bound(holdings, holding.id, {}, &Holding::id);
  if (place != holdings.end() && place->id == holding.id) {
    *place = std::move(holding);
  } else {
    holdings.insert(place, std::move(holding));
  }
}

}  // namespace seckill
