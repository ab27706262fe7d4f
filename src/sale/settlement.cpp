#include "sale/settlement.hpp"

#include <algorithm>

namespace seckill {

Result<> settle(Draft& draft, Session session) {
  if (!session.published) return refuse(Code::wrong_status, "The session was never published: delete it instead.");
  if (!session.over_at(draft.now())) return refuse(Code::wrong_status, "The session has not ended.");
  const auto products = draft.catalog().products_of(session.id);
  if (std::ranges::any_of(products, [](const Product* product) { return product->level.held > 0; })) {
    return refuse(Code::stock_in_use, "Unpaid orders still hold units. Settle once they are paid or have expired.");
  }
  const auto has_more = [](const Product* product) { return product->level.available() > 0; };
  if (!session.settlements.empty() && std::ranges::none_of(products, has_more)) return {};

  Settlement settlement{session.id, std::ssize(session.settlements) + 1, draft.now()};
  for (const Product* product : products) {
    const Units unsold = product->level.available();
    settlement.items.push_back({product->sku, product->shop_product_id, product->level.sold, unsold});
    if (unsold > 0) draft.add_stock(*product, -unsold);
  }
  session.settlements.push_back(settlement);
  draft.put(std::move(session));
  draft.announce(std::move(settlement));
  return {};
}

}  // namespace seckill
