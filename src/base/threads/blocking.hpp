#pragma once

#include <future>

namespace seckill {

// Gives `start` a callback, and blocks until that is called. Never for a thread that the answer must pass through.
template <class T, class Start>
T wait_for(Start start) {
  std::promise<T> promise;
  auto future = promise.get_future();
  start([promise = std::move(promise)](T result) mutable { promise.set_value(std::move(result)); });
  return future.get();
}

}  // namespace seckill
