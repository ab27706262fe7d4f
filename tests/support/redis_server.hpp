#pragma once

#include <spawn.h>
#include <sys/wait.h>

#include <boost/asio/ip/tcp.hpp>
#include <csignal>
#include <thread>

#include "base/invariant.hpp"
#include "gate/redis/redis_gate.hpp"

namespace seckill {

// A Redis of the test's own on loopback. SECKILL_TEST_REDIS_SERVER names another program, such as Valkey.
class RedisServer {
 public:
  RedisServer() {
    const char* named = std::getenv("SECKILL_TEST_REDIS_SERVER");
    std::vector<std::string> words{
        named ? named : "redis-server", "--bind", "127.0.0.1", "--port", port_, "--save", "", "--loglevel", "warning"};
    std::vector<char*> arguments(words.size() + 1);
    std::ranges::transform(words, arguments.begin(), [](std::string& word) { return word.data(); });
    INVARIANT(posix_spawnp(&process_, arguments[0], nullptr, nullptr, arguments.data(), environ) == 0);
  }
  RedisServer(const RedisServer&) = delete;
  ~RedisServer() {
    kill(process_, SIGKILL);
    waitpid(process_, nullptr, 0);
  }

  std::unique_ptr<Gate> gate() const {
    for (const auto deadline = Stopwatch::now() + 10s;; std::this_thread::sleep_for(5ms)) {
      try {
        return make_redis_gate("redis://127.0.0.1:" + port_);
      } catch (const GateError&) {
        if (Stopwatch::now() > deadline) throw;
      }
    }
  }

 private:
  static std::string free_port() {
    namespace ip = boost::asio::ip;
    boost::asio::io_context context;
    return std::to_string(ip::tcp::acceptor(context, {ip::address_v4::loopback(), 0}).local_endpoint().port());
  }

  std::string port_ = free_port();
  pid_t process_ = 0;
};

}  // namespace seckill
