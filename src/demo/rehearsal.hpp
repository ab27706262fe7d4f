#pragma once

#include <span>

#include "demo/crowd.hpp"

namespace seckill::demo {

struct RehearsalPlan {
  std::int64_t buyers = 20'000;
  Units stock = 2000;
  std::int64_t arrivals_per_second = 5000;
  std::size_t at_once = 1000;
  Entry entry = Entry::link;
};

struct StoredOrder {
  OrderId id;
  std::string status;
};

// Lists the differences between what buyers were told and the ledger's orders. `orders` is keyed by buyer.
std::vector<std::string> compare(std::span<const Visit> visits, const std::multimap<std::string, StoredOrder>& orders,
                                 Units stock);

// Publishes a test sale, runs a simulated crowd against it, prints the results, and cancels the sale. Returns whether
// everything that buyers were told matches the ledger.
bool rehearse(const CrowdTarget& target, const std::string& admin_key, const RehearsalPlan& plan,
              const std::stop_token& stop);

}  // namespace seckill::demo
