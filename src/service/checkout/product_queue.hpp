#pragma once

#include "sale/catalog/catalog.hpp"

namespace seckill {

// Products that wait for some work, to be taken in small batches.
class ProductQueue {
 public:
  struct Batch {
    SessionId session;
    std::vector<ProductId> products;
  };

  bool empty() const { return sessions_.empty(); }

  void add(SessionId session, ProductId product) { sessions_[session].named.insert(product); }
  // Costs the same however many products the session has.
  void add_all(SessionId session) { sessions_[session].all_after = ProductId{}; }
  // Undoes an `add`.
  void remove(SessionId session, ProductId product);

  // At most `most` products of one session. The queue must not be empty.
  Batch take(const Catalog& catalog, std::size_t most);

 private:
  struct Waiting {
    std::set<ProductId> named;
    std::optional<ProductId> all_after;

    bool empty() const { return named.empty() && !all_after; }
  };

  std::map<SessionId, Waiting> sessions_;
};

}  // namespace seckill
