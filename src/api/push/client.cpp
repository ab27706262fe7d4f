#include "api/push/client.hpp"

#include <random>

#include "api/push/hub.hpp"
#include "base/json/reader.hpp"

namespace seckill::api::push {
namespace {

constexpr std::size_t max_channels = 32;
constexpr int activity_timeout_seconds = 30;

// Enough to subscribe to every channel at once, many times over.
constexpr std::size_t max_messages_per_window = 200;
constexpr Duration message_window = 10s;

using json::text_in;

// A channel's signature is good for one socket id, so the ids must not be guessed or come round again.
std::string new_socket_id() {
  std::array<std::uint32_t, 2> halves{};
  std::memcpy(halves.data(), crypto::random_bytes(sizeof halves).data(), sizeof halves);
  return fmt::format("{}.{}", halves[0], halves[1]);
}

class Client final : public http::WebSocketListener {
 public:
  Client(Hub& hub, const Guard& guard, std::optional<CloseCode> refusal)
      : hub_(hub), guard_(guard), refusal_(refusal) {}

  void on_open(Socket socket) override {
    socket_ = std::move(socket);
    if (refusal_) {
      return end(*refusal_,
                 refusal_ == unknown_app ? "The app key is seckill." : "The protocol must be version 5, 6 or 7.");
    }
    socket_->send(
        make_frame("pusher:connection_established", "",
                   fmt::format(R"({{"socket_id":"{}","activity_timeout":{}}})", id_, activity_timeout_seconds)));
  }

  void on_message(std::string_view text) override {
    if (Stopwatch::now() > window_ends_) {
      window_ends_ = Stopwatch::now() + message_window;
      messages_ = 0;
    }
    if (++messages_ > max_messages_per_window) return end(try_again, "Too many messages.");
    try {
      json::Document message(text);
      const json::Value& data = message.object()["data"];
      if (data.is_object()) return handle(text_in(message.object(), "event"), data.get_object());
      handle(text_in(message.object(), "event"), json::Document(text_in(message.object(), "data")).object());
    } catch (const InvalidInput&) {
      complain("null", "A message must be a JSON object with event and data.");
    }
  }

  void on_close(bool by_shutdown) override {
    for (const std::string& channel : channels_) hub_.unsubscribe(socket_, channel, !by_shutdown);
  }

 private:
  void handle(std::string_view event, const json::Object& data) {
    const std::string channel(text_in(data, "channel"));
    if (event == "pusher:ping") {
      socket_->send(make_frame("pusher:pong", "", "{}"));
    } else if (event == "pusher:subscribe") {
      subscribe(channel, text_in(data, "auth"));
    } else if (event == "pusher:unsubscribe") {
      if (channels_.erase(channel) > 0) hub_.unsubscribe(socket_, channel, true);
    } else if (event != "pusher:pong") {
      complain("null", "A client may only subscribe, unsubscribe and ping.");
    }
  }

  void subscribe(const std::string& channel, std::string_view auth) {
    const auto fail = [&](int status, std::string_view why) {
      socket_->send(subscription_failed(channel, status, why));
    };
    if (channel.starts_with("private-")) {
      if (!guard_.opens_channel(auth, id_, channel))
        return fail(401, "The signature is not for this socket and channel.");
    } else if (!session_of_channel(channel).value_or(SessionId{})) {
      return fail(404, "There is no such channel.");
    }
    if (channels_.erase(channel) > 0) hub_.unsubscribe(socket_, channel, false);
    if (channels_.size() >= max_channels) return fail(429, "This connection has as many channels as it may.");
    channels_.insert(channel);
    hub_.subscribe(socket_, channel);
  }

  // Unlike the others, this frame's data is an object.
  void complain(std::string_view code, std::string_view message) {
    socket_->send(std::make_shared<const std::string>(
        fmt::format(R"({{"event":"pusher:error","data":{{"code":{},"message":"{}"}}}})", code, message)));
  }

  void end(CloseCode code, std::string_view message) {
    complain(std::to_string(code), message);
    socket_->close(code);
  }

  Hub& hub_;
  const Guard& guard_;
  std::optional<CloseCode> refusal_;
  std::string id_ = new_socket_id();
  Socket socket_;
  std::set<std::string> channels_;
  Stopwatch::time_point window_ends_;
  std::size_t messages_ = 0;
};

}  // namespace

std::unique_ptr<http::WebSocketListener> make_client(Hub& hub, const Guard& guard, std::string_view app,
                                                     std::string_view protocol) {
  std::optional<CloseCode> refusal;
  // Version 6 made the error event before a close optional, and 7 added `activity_timeout`. One dialect suits all
  // three.
  if (protocol != "5" && protocol != "6" && protocol != "7") refusal = unsupported_protocol;
  if (app != app_key) refusal = unknown_app;
  return std::make_unique<Client>(hub, guard, refusal);
}

}  // namespace seckill::api::push
