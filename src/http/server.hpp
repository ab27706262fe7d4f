#pragma once

#include <array>
#include <functional>

#include "base/time/time.hpp"
#include "http/message.hpp"
#include "http/websocket.hpp"

namespace seckill::http {

class Connection;

// The right to answer one request, from any thread. One that is dropped unused answers 503.
class Responder {
 public:
  explicit Responder(std::shared_ptr<Connection> connection) : connection_(std::move(connection)) {}
  Responder(Responder&&) noexcept = default;
  Responder& operator=(Responder&&) = delete;
  ~Responder();

  explicit operator bool() const { return connection_ != nullptr; }
  void send(Response response);

  // These two are for the handler itself, before it returns. The header goes on whatever answer is sent.
  void add_header(std::string_view name, std::string_view value);
  void upgrade(std::unique_ptr<WebSocketListener> listener);

 private:
  std::shared_ptr<Connection> connection_;
};

struct Application {
  // Runs on a network thread, so it must not block. To answer later, move the responder away.
  std::function<void(const Request&, Responder&)> handle;
  // Words the answers that the server gives by itself. Runs on any thread.
  std::function<Response(int status, std::string_view detail)> describe_fault;
  // Optional. Adds to such an answer when it refuses a request before `handle`, given the header fields that arrived.
  std::function<void(const Request&, Response&)> amend_refusal;
};

constexpr std::size_t max_header_bytes = std::size_t{32} * 1024;

struct Limits {
  std::size_t max_body_bytes = 0;
  std::size_t max_connections = 0;
  // For a request to arrive whole, and for the client to take more of an answer.
  Duration request_timeout{};
  Duration idle_timeout{};
  // How many requests of over 16 KiB may be part-way in at once, on each thread. This bounds what slow senders can
  // hold.
  std::size_t max_large_requests = 256;
  // What may be kept in all for answers and messages that clients have not taken, and for the smaller requests that are
  // part-way in. The threads get equal shares, but at least `min_thread_bytes` each.
  std::size_t max_unsent_bytes = std::size_t{64} << 20;
  std::size_t max_arriving_bytes = std::size_t{32} << 20;
  std::size_t min_thread_bytes = std::size_t{8} << 20;
};

struct Load {
  std::size_t connections = 0;
  std::size_t max_connections = 0;
  // So far, by the first digit of their status.
  std::array<std::uint64_t, 6> responses{};
  // So far, to keep within `max_unsent_bytes` and `max_arriving_bytes`.
  std::uint64_t slow_clients_dropped = 0;
};

// Throws unless it is a HOST:PORT that resolves.
void check_address(const std::string& address);

// HTTP/1.1 on one address. Must outlive every Responder that it hands out.
class Server {
 public:
  // Binds to HOST:PORT, or throws naming it. Connections wait until `start`.
  Server(const std::string& address, std::size_t threads, Limits limits);
  ~Server();

  std::string address() const;
  Load load() const;
  void start(Application application);

  // Stops accepting. Each connection closes after the request that it is on.
  // A request that is whole only after `last_call` is refused, as there might be no time to answer it.
  void begin_draining(Stopwatch::time_point last_call);
  // Waits for that until `deadline`, and ends the threads.
  void finish_draining(Stopwatch::time_point deadline);

 private:
  class Listener;
  std::unique_ptr<Listener> listener_;
};

}  // namespace seckill::http
