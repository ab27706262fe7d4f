#pragma once

#include <condition_variable>
#include <functional>
#include <mutex>
#include <string>
#include <thread>
#include <vector>

#include "base/time/time.hpp"

namespace seckill {

template <class... Args>
using Callback = std::move_only_function<void(Args...)>;

// Names the calling thread, and stops it from preempting the thread that wakes it. If the two share a core, work is
// then handed over in batches instead of one item at a time.
void become_batch_thread(const std::string& name);

// A thread that runs posted tasks in order. The queue is unbounded, so callers must limit what they post.
class Worker {
 public:
  // Runs after each batch of tasks, and returns how long the thread may sleep if nothing is posted.
  using Round = std::function<Duration()>;

  Worker() = default;
  ~Worker() { stop(); }

  void start(std::string name, Round round = [] { return Duration(1h); });
  void post(Callback<> task);

  // Runs the tasks posted so far and one last round. Tasks posted later never run.
  void stop();

 private:
  void run(const Round& round);

  std::mutex mutex_;
  std::condition_variable posted_;
  std::vector<Callback<>> tasks_;
  bool stopping_ = false;
  std::thread thread_;
};

}  // namespace seckill
