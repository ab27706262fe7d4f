#pragma once

#include "api/push/stock_channels.hpp"

namespace seckill::api::push {

// Follows the feed on a thread of its own, and passes it on to this node's sockets. Any thread may call.
class Hub {
 public:
  explicit Hub(Node& node);

  void start();
  void stop() { worker_.stop(); }

  std::size_t subscriptions() const { return subscriptions_; }

  // The channel is a buyer's, which the caller has authorised, or a session's. The hub answers the socket.
  void subscribe(Socket socket, std::string channel);
  void unsubscribe(Socket socket, std::string channel, bool leaving);

 private:
  void subscribe_to_stock(const Socket& socket, SessionId session);
  void finish_joining(const Socket& socket, SessionId session, bool book_is_current);
  void publish(const BookUpdate& update);

  const BookReader& reader_;
  // While there are none, the feed is not even looked at.
  std::atomic<std::size_t> subscriptions_{0};
  Stopwatch::time_point next_slice_;
  Worker worker_;
  BuyerChannels buyers_;
  StockChannels stock_{reader_};
  // Session subscriptions that wait for the book to catch up.
  std::set<std::pair<Socket, SessionId>> joining_;
};

}  // namespace seckill::api::push
