#include "api/push/buyer_channels.hpp"

#include "sale/orders/presence.hpp"

namespace seckill::api::push {
namespace {

Frame order_frame(const Order& order, bool is_new) {
  return make_frame(is_new ? R"(App\Events\OrderChecked)" : R"(App\Events\OrderUpdated)", buyer_channel(order.buyer),
                    R"({"order":)" + json::text_of(order) + "}");
}

}  // namespace

void BuyerChannels::subscribe(const Socket& socket, const std::string& buyer) {
  auto& subscriptions = listeners_[buyer].subscriptions;
  if (subscriptions.size() >= max_per_buyer) {
    subscriptions.front().socket->close(over_quota);
    subscriptions.erase(subscriptions.begin());
  }
  subscriptions.push_back({socket, std::set<OrderId>()});
  socket->send(subscription_succeeded(buyer_channel(buyer)));
  node_.orders.reserved_by(buyer, [this, socket, buyer](Result<std::vector<Order>> reserved) {
    home_.post([this, socket, buyer, reserved = std::move(reserved)] { replay(socket, buyer, reserved); });
  });
}

void BuyerChannels::replay(const Socket& socket, const std::string& buyer, const Result<std::vector<Order>>& reserved) {
  Listener* listener = lookup(listeners_, buyer);
  if (!listener) return;
  const auto subscription = std::ranges::find(listener->subscriptions, socket, &Subscription::socket);
  if (subscription == listener->subscriptions.end() || !subscription->sent_before_replay) return;
  if (!reserved) {
    unsubscribe(socket, buyer, false);
    return socket->close(try_again);
  }
  for (const Order& order : *reserved) {
    if (subscription->sent_before_replay->contains(order.id)) continue;
    socket->send(order_frame(order, true));
    watch(*listener, order);
  }
  subscription->sent_before_replay.reset();
}

void BuyerChannels::unsubscribe(const Socket& socket, const std::string& buyer, bool leaving) {
  Listener* listener = lookup(listeners_, buyer);
  if (!listener) return;
  std::erase_if(listener->subscriptions,
                [&](const Subscription& subscription) { return subscription.socket == socket; });
  if (!listener->subscriptions.empty()) return;
  for (const OrderId order : listener->watched)
    presence_.note(order, leaving ? ListenerState::gone : ListenerState::unknown);
  if (leaving) note_unseen_wins(buyer, std::move(listener->watched));
  listeners_.erase(buyer);
}

// A buyer can win and leave before the news of the win gets here, above all from another node.
void BuyerChannels::note_unseen_wins(const std::string& buyer, std::set<OrderId> seen) {
  using Ids = std::vector<OrderId>;
  auto look = [buyer, seen = std::move(seen)](const Book& book) {
    Ids unseen;
    for (const Holding& holding : book.holdings(buyer).all()) {
      if (released_on_disconnect(book.catalog(), holding) && !seen.contains(holding.id)) unseen.push_back(holding.id);
    }
    return unseen;
  };
  node_.book.read_current<Ids>(std::move(look), [this, buyer](Result<Ids> unseen) {
    if (!unseen || unseen->empty()) return;
    home_.post([this, buyer, unseen = std::move(*unseen)] {
      if (listeners_.contains(buyer)) return;
      for (const OrderId order : unseen) presence_.note(order, ListenerState::gone);
    });
  });
}

void BuyerChannels::publish(const OrderEvent& event) {
  const Order& order = event.order;
  Listener* listener = lookup(listeners_, order.buyer);
  if (!listener) return;
  const Frame frame = order_frame(order, order.version == 1 && order.status == OrderStatus::reserved);
  for (Subscription& subscription : listener->subscriptions) {
    if (subscription.sent_before_replay) subscription.sent_before_replay->insert(order.id);
    subscription.socket->send(frame);
  }
  watch(*listener, order);
}

void BuyerChannels::reconnect_all() {
  for (const auto& [buyer, listener] : std::exchange(listeners_, {})) {
    for (const Subscription& subscription : listener.subscriptions) subscription.socket->close(try_again);
    for (const OrderId order : listener.watched) presence_.note(order, ListenerState::unknown);
  }
}

void BuyerChannels::watch(Listener& listener, const Order& order) {
  const bool needs_watching =
      node_.book.read([&](const Book& book) { return released_on_disconnect(book.catalog(), Holding(order)); });
  if (!needs_watching) {
    listener.watched.erase(order.id);
  } else if (listener.watched.insert(order.id).second) {
    presence_.note(order.id, ListenerState::here);
  }
}

}  // namespace seckill::api::push
