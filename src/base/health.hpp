#pragma once

#include <atomic>
#include <string>

#include "base/log.hpp"

namespace seckill {

// Whether a store answered the last time it was asked. Logs each change, not each failure.
class Health {
 public:
  explicit Health(std::string store) : store_(std::move(store)) {}

  bool up() const { return up_.load(std::memory_order_relaxed); }

  void succeeded() {
    if (!up() && !up_.exchange(true)) log::info("the {} is back", store_);
  }

  void failed(const std::exception& fault) {
    if (up_.exchange(false)) log::error("the {} is down: {}", store_, fault.what());
  }

 private:
  std::string store_;
  std::atomic<bool> up_{true};
};

}  // namespace seckill
