#include "sale/orders/order.hpp"

#include "sale/values/currency.hpp"

namespace seckill {

std::string EventType::text() const {
  return std::string("order.").append(happening == EventKind::new_status ? name_of(status) : name_of(happening));
}

int OrderFacts::currency_digits() const { return minor_digits(currency); }

}  // namespace seckill
