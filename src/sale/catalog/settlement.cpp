#include "sale/catalog/settlement.hpp"

namespace seckill {

Result<> settle(Draft& draft, Session session) {
  if (!session.published) return refuse(Code::wrong_status, "The session was never published: delete it instead.");
  if (!session.over_at(draft.now())) return refuse(Code::wrong_status, "The session has not ended.");
  const SessionStock& stock = draft.catalog().stock_of(session.id);
  if (stock.held > 0) {
    return refuse(Code::stock_in_use, "Unpaid orders still hold units. Settle once they are paid or have expired.");
  }
  if (session.settlements > 0 && stock.available == 0) return {};

  Settlement settlement{session.id, ++session.settlements, draft.now()};
  for (const Product* product : draft.catalog().products_of(session.id)) {
    const Units unsold = product->level.available();
    // Only the first lists every product.
    if (unsold == 0 && settlement.number > 1) continue;
    settlement.items.push_back({product->sku, product->shop_product_id, product->level.sold, unsold});
    if (unsold > 0) draft.return_stock(*product, unsold);
    session.returned += unsold;
  }
  draft.put(std::move(session));
  draft.announce(std::move(settlement));
  return {};
}

}  // namespace seckill
