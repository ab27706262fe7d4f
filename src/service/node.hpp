#pragma once

#include "service/admin/admin.hpp"
#include "service/checkout/checkout.hpp"
#include "service/events/event_feed.hpp"
#include "service/orders/orders.hpp"
#include "service/statistics/traffic.hpp"
#include "service/upkeep/housekeeper.hpp"

namespace seckill {

class WebhookSender;
struct WebhookSettings;

// One node's services, and the life of their threads.
class Node {
 public:
  Node(sql::Database& database, Gate& gate, const Clock& clock, std::size_t queue_size, UpkeepSettings rules);
  ~Node();

  Stores stores;
  Checkout checkout;
  Orders orders{stores};
  Admin admin{stores};
  EventFeed events{stores};
  Traffic traffic{stores};

  // Before `start`.
  void send_webhooks(const WebhookSettings& settings);
  bool sends_webhooks() const { return webhooks_ != nullptr; }

  // Whatever else follows the ledger must have asked to by now.
  void start();
  // No callback runs once this has returned.
  void stop();

  // What is wrong with the ledger and the gate, in one activity or in all.
  void audit(std::optional<ActivityId> only, Callback<Result<std::vector<std::string>>> done);

 private:
  Housekeeper housekeeper_;
  std::unique_ptr<WebhookSender> webhooks_;
};

}  // namespace seckill
