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

// Names the calling thread, and keeps it from interrupting the thread that wakes it: where they share a core, work is
// then handed over in batches instead of one item at a time.
void become_batch_thread(const std::string& name);

// A thread that runs what is posted to it, in order. Posters bound what they post.
class Worker {
 public:
  // Runs after each batch of tasks, and returns how long the thread may sleep if nothing is posted.
  using Round = std::function<Duration()>;

  Worker() = default;
  ~Worker() { stop(); }

  void start(std::string name, Round round = [] { return Duration(1h); });
  void post(Callback<> task);

  // Runs what was posted so far and one last round. What is posted later is dropped unrun.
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
