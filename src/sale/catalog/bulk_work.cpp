#include "sale/catalog/bulk_work.hpp"

#include <ranges>

#include "sale/catalog/terms.hpp"
#include "sale/orders/order_flow.hpp"

namespace seckill {

void release_some(Draft& draft, Session session, std::vector<Order> held) {
  if (held.size() < releases_per_step) {
    session.releasing.reset();
  } else {
    session.releasing->after = held.back().id;
  }
  draft.put(std::move(session));
  draft.reserve(held.size());
  for (Order& order : held) {
    if (!order.is_held_unbound()) continue;
    const OrderId id = order.id;
    draft.recall(std::move(order));
    cancel_with_session(draft, *draft.order(id));
  }
}

void copy_some(Draft& draft, Session copy, IdSource& ids) {
  const std::set<ProductId>& in_source = draft.catalog().ids_in(copy.copying->source);
  std::vector<Product> products;
  auto next = in_source.upper_bound(copy.copying->after);
  for (; next != in_source.end() && products.size() < products_per_step; ++next) {
    const Product& original = *draft.catalog().find(*next);
    ProductTerms terms = original;
    terms.session_id = copy.id;
    terms.stock = std::min(max_stock, original.stock + original.level.returned);
    const auto id = ids.next<ProductId>(draft.now());
    products.push_back({terms, id, {.id = id, .stock = terms.stock}});
    copy.copying->after = original.id;
  }
  if (next == in_source.end()) copy.copying.reset();
  draft.put(std::move(copy));
  for (Product& product : products) draft.put(std::move(product));
}

bool remove_some(Draft& draft, const Session& session) {
  const std::set<ProductId>& products = draft.catalog().ids_in(session.id);
  for (const ProductId id : products | std::views::take(products_per_step)) draft.put(Removal{id});
  if (products.size() > products_per_step) return false;
  draft.put(Removal{session.id});
  return true;
}

}  // namespace seckill
