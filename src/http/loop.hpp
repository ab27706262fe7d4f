#pragma once

#include <boost/asio/io_context.hpp>
#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/steady_timer.hpp>
#include <boost/intrusive/list.hpp>
#include <mutex>
#include <thread>

#include "base/quota.hpp"
#include "http/server.hpp"

namespace seckill::http {

namespace asio = boost::asio;
using Socket = asio::basic_stream_socket<asio::ip::tcp, asio::io_context::executor_type>;

// Something open on a loop. One sweep watches all their deadlines, which costs less than a timer for each request.
class Watched : public boost::intrusive::list_base_hook<boost::intrusive::link_mode<boost::intrusive::auto_unlink>> {
 public:
  Stopwatch::time_point deadline = Stopwatch::time_point::max();

  // Neither may destroy the object before it returns.
  virtual void on_deadline() = 0;
  virtual void on_drain() = 0;

 protected:
  ~Watched() = default;
};

// One network thread and its connections. All but `answer` and the life cycle is for that thread alone.
class Loop {
 public:
  Loop(const Application& served, const Limits& allowed) : application(served), limits(allowed) {}

  const Application& application;
  const Limits& limits;
  Quota large_requests{limits.max_large_requests};
  asio::io_context& context() { return context_; }

  // Any thread may read these.
  std::array<std::atomic<std::uint64_t>, Load().responses.size()> responses{};
  void count(const Response& response) { responses.at(response.status / 100).fetch_add(1, std::memory_order_relaxed); }

  void start();
  void begin_draining();
  void stop();

  bool draining() const { return draining_; }
  // Never behind, and ahead by at most one sweep, so no deadline made from it comes early.
  Stopwatch::time_point now() const { return next_sweep_; }
  std::string_view date() const { return date_; }
  void watch(Watched& watched) { watched_.push_back(watched); }

  // Hands a response to its connection. Those from other threads share one wake-up.
  void answer(std::shared_ptr<Connection> connection, Response&& response);

  // Has the connection served once this round's reads are done. Handling all requests, and then writing all answers,
  // keeps each step's code in the processor's cache.
  void schedule(std::shared_ptr<Connection> connection);

 private:
  using Answers = std::vector<std::pair<std::shared_ptr<Connection>, Response>>;

  void sweep();
  void deliver();
  void serve();

  boost::intrusive::list<Watched, boost::intrusive::constant_time_size<false>> watched_;
  asio::io_context context_{1};
  asio::steady_timer timer_{context_};
  Stopwatch::time_point next_sweep_;
  std::string date_;
  bool draining_ = false;
  std::mutex answers_mutex_;
  Answers answers_;
  Answers delivering_;
  std::vector<std::shared_ptr<Connection>> scheduled_;
  std::vector<std::shared_ptr<Connection>> serving_;
  std::thread thread_;
};

}  // namespace seckill::http
