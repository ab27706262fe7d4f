#include "api/push/hub.hpp"

namespace seckill::api::push {
namespace {

constexpr Duration slice_interval = 3ms;
constexpr Duration tick = 50ms;

}  // namespace

Hub::Hub(Node& node) : reader_(node.book), buyers_(node, worker_) {
  node.book.follow([this](const BookUpdate& update) {
    if (subscriptions_ > 0) worker_.post([this, update] { publish(update); });
  });
}

void Hub::start() {
  worker_.start("push", [this] {
    if (Stopwatch::now() >= next_slice_) {
      buyers_.tick();
      next_slice_ = Stopwatch::now() + (stock_.send_some() ? slice_interval : tick);
    }
    return std::chrono::ceil<Duration>(next_slice_ - Stopwatch::now());
  });
}

void Hub::subscribe(Socket socket, std::string channel) {
  ++subscriptions_;
  worker_.post([this, socket = std::move(socket), channel = std::move(channel)] {
    if (const auto buyer = buyer_of_channel(channel)) return buyers_.subscribe(socket, *buyer);
    subscribe_to_stock(socket, session_of_channel(channel).value_or(SessionId{}));
  });
}

// Another node may have published the session a moment ago, so this waits for the book to be current.
void Hub::subscribe_to_stock(const Socket& socket, SessionId session) {
  joining_.emplace(socket, session);
  reader_.when_current([this, socket, session](bool current) {
    worker_.post(std::bind_front(&Hub::finish_joining, this, socket, session, current));
  });
}

void Hub::finish_joining(const Socket& socket, SessionId session, bool book_is_current) {
  const bool still_wanted = joining_.erase({socket, session}) > 0;
  if (still_wanted) stock_.subscribe(socket, session, book_is_current);
}

void Hub::unsubscribe(Socket socket, std::string channel, bool leaving) {
  worker_.post([this, socket = std::move(socket), channel = std::move(channel), leaving] {
    --subscriptions_;
    if (const auto buyer = buyer_of_channel(channel)) return buyers_.unsubscribe(socket, *buyer, leaving);
    const SessionId session = session_of_channel(channel).value_or(SessionId{});
    joining_.erase({socket, session});
    stock_.unsubscribe(socket, session);
  });
}

void Hub::publish(const BookUpdate& update) {
  stock_.note(update);
  if (update.reloaded) buyers_.reconnect_all();
  for (const Change& change : *update.changes) {
    if (const auto* event = std::get_if<OrderEvent>(&change)) buyers_.publish(*event);
  }
}

}  // namespace seckill::api::push
