#pragma once

#include <future>

namespace seckill {

// Passes a callback to `start`, and blocks until it is called. Do not use it on a thread that the result must pass
// through, which would deadlock.
template <class T, class Start>
T wait_for(Start start) {
  std::promise<T> promise;
  auto future = promise.get_future();
  start([promise = std::move(promise)](T result) mutable { promise.set_value(std::move(result)); });
  return future.get();
}

}  // namespace seckill
