#pragma once

#include "api/push/protocol.hpp"
#include "http/websocket.hpp"
#include "service/node.hpp"

namespace seckill::api::push {

using Socket = std::shared_ptr<http::WebSocket>;

// Tells each buyer who listens on this node about their orders. For the hub's thread, `home`, alone.
class BuyerChannels {
 public:
  // Past this many, a buyer's oldest subscription on this node is closed.
  static constexpr std::size_t max_per_buyer = 32;

  BuyerChannels(Node& node, Worker& home) : node_(node), home_(home), presence_(node.make_presence(home)) {}

  void subscribe(const Socket& socket, const std::string& buyer);
  // `leaving` is false when the server sends the socket away, and when it is about to subscribe again.
  void unsubscribe(const Socket& socket, const std::string& buyer, bool leaving);

  void publish(const OrderEvent& event);
  // Makes everyone subscribe again, for when events may have been missed.
  void reconnect_all();
  void tick() {
    presence_.tick([this](std::string_view buyer) { return listeners_.contains(buyer); });
  }

 private:
  struct Subscription {
    Socket socket;
    // This is set only while the replay is being read. The replay leaves out these orders, as they were sent already.
    std::optional<std::set<OrderId>> sent_before_replay;
  };

  struct Listener {
    std::vector<Subscription> subscriptions;
    // The reserved orders that are released if the buyer disconnects.
    std::set<OrderId> watched;
  };

  void replay(const Socket& socket, const std::string& buyer, const Result<std::vector<Order>>& reserved);
  void watch(Listener& listener, const Order& order);
  void note_unseen_wins(const std::string& buyer, std::set<OrderId> seen);

  Node& node_;
  Worker& home_;
  Presence presence_;
  TextMap<Listener> listeners_;
};

}  // namespace seckill::api::push
