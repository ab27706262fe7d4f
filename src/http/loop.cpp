#include "http/loop.hpp"

#include <fmt/chrono.h>

#include <boost/asio/post.hpp>

#include "base/worker.hpp"
#include "http/connection.hpp"

namespace seckill::http {
namespace {

constexpr Duration sweep_interval = 200ms;

}  // namespace

void Loop::start() {
  sweep();
  thread_ = std::thread([this] {
    become_batch_thread("network");
    context_.run();
  });
}

void Loop::begin_draining() {
  asio::post(context_, [this] {
    draining_ = true;
    for (Watched& watched : watched_) watched.on_drain();
  });
}

void Loop::stop() {
  context_.stop();
  if (thread_.joinable()) thread_.join();
}

void Loop::answer(std::shared_ptr<Connection> connection, Response&& response) {
  if (context_.get_executor().running_in_this_thread()) return connection->respond(std::move(response));
  std::unique_lock lock(answers_mutex_);
  answers_.emplace_back(std::move(connection), std::move(response));
  const bool first = answers_.size() == 1;
  lock.unlock();
  if (first) asio::post(context_, [this] { deliver(); });
}

void Loop::schedule(std::shared_ptr<Connection> connection) {
  scheduled_.push_back(std::move(connection));
  if (scheduled_.size() == 1) asio::post(context_, [this] { serve(); });
}

void Loop::serve() {
  serving_.swap(scheduled_);
  for (const auto& connection : serving_) connection->take_requests();
  for (const auto& connection : serving_) connection->write();
  // Asio tries each read at once. By now a busy client's next request may be there, and that try is not wasted.
  for (const auto& connection : serving_) connection->proceed();
  serving_.clear();
}

void Loop::deliver() {
  {
    const std::lock_guard lock(answers_mutex_);
    delivering_.swap(answers_);
  }
  for (auto& [connection, response] : delivering_) connection->respond(std::move(response));
  delivering_.clear();
}

void Loop::sweep() {
  const auto time = Stopwatch::now();
  next_sweep_ = time + sweep_interval;
  date_ = fmt::format("{:%a, %d %b %Y %H:%M:%S} GMT", fmt::gmtime(std::time(nullptr)));
  for (Watched& watched : watched_) {
    if (watched.deadline <= time) watched.on_deadline();
  }
  timer_.expires_at(next_sweep_);
  timer_.async_wait([this](const boost::system::error_code& error) {
    if (!error) sweep();
  });
}

}  // namespace seckill::http
