#pragma once

#include "service/admin.hpp"
#include "service/checkout.hpp"
#include "service/housekeeper.hpp"
#include "service/orders.hpp"

namespace seckill {

// One node's services, and the life of their threads.
class Node {
 public:
  Node(sql::Database& database, Gate& gate, const Clock& clock, std::size_t queue_size)
      : stores(database, clock), checkout(stores, gate, queue_size), housekeeper_(stores) {}
  ~Node() { stop(); }

  Stores stores;
  Checkout checkout;
  Orders orders{stores};
  Admin admin{stores};

  // Whatever else follows the ledger must have asked to by now.
  void start();
  // No callback runs once this has returned.
  void stop();

  // What is wrong with the ledger and the gate, in one activity or in all.
  void audit(std::optional<ActivityId> only, Callback<Result<std::vector<std::string>>> done);

 private:
  Housekeeper housekeeper_;
};

}  // namespace seckill
