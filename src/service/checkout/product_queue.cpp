#include "service/checkout/product_queue.hpp"

#include "base/invariant.hpp"

namespace seckill {

void ProductQueue::remove(SessionId session, ProductId product) {
  Waiting* waiting = lookup(sessions_, session);
  if (!waiting) return;
  waiting->named.erase(product);
  if (waiting->empty()) sessions_.erase(session);
}

ProductQueue::Batch ProductQueue::take(const Catalog& catalog, std::size_t most) {
  INVARIANT(!empty());
  auto& [session, waiting] = *sessions_.begin();
  Batch batch{session};
  while (batch.products.size() < most && !waiting.named.empty()) {
    batch.products.push_back(waiting.named.extract(waiting.named.begin()).value());
  }
  if (waiting.all_after) {
    const std::set<ProductId>& all = catalog.ids_in(session);
    auto next = all.upper_bound(*waiting.all_after);
    for (; batch.products.size() < most && next != all.end(); ++next) {
      batch.products.push_back(*next);
      waiting.all_after = *next;
    }
    if (next == all.end()) waiting.all_after.reset();
  }
  if (waiting.empty()) sessions_.erase(sessions_.begin());
  return batch;
}

}  // namespace seckill
