#include "api/push/hub.hpp"

namespace seckill::api::push {
namespace {

constexpr Duration slice_interval = 3ms;
constexpr Duration tick = 50ms;

}  // namespace

Hub::Hub(Stores& stores) : stores_(stores) {
  stores.ledger.follow([this](const SharedChanges& changes) {
    if (subscriptions_ > 0) worker_.post([this, changes] { publish(*changes); });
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
    const std::pair joiner(socket, session_of_channel(channel).value_or(SessionId{}));
    joining_.insert(joiner);
    stores_.writer.after_catch_up([this, joiner](bool current) {
      worker_.post([this, joiner, current] {
        if (joining_.erase(joiner) > 0) stock_.subscribe(joiner.first, joiner.second, current);
      });
    });
  });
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

void Hub::publish(const Changes& changes) {
  stock_.note(changes);
  if (changes.empty()) buyers_.reconnect_all();
  for (const Change& change : changes) {
    if (const auto* event = std::get_if<OrderEvent>(&change)) buyers_.publish(*event);
  }
}

}  // namespace seckill::api::push
