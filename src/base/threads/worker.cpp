#include "base/threads/worker.hpp"

#include <pthread.h>

namespace seckill {

void become_batch_thread(const std::string& name) {
  pthread_setname_np(pthread_self(), name.c_str());
  const sched_param no_priority{};
  pthread_setschedparam(pthread_self(), SCHED_BATCH, &no_priority);
}

void Worker::start(std::string name, Round round) {
  thread_ = std::thread([this, name = std::move(name), round = std::move(round)] {
    become_batch_thread(name);
    run(round);
  });
}

void Worker::post(Callback<> task) {
  std::unique_lock lock(mutex_);
  tasks_.push_back(std::move(task));
  const bool first = tasks_.size() == 1;
  lock.unlock();
  if (first) posted_.notify_one();
}

void Worker::stop() {
  {
    const std::lock_guard lock(mutex_);
    stopping_ = true;
  }
  posted_.notify_one();
  if (thread_.joinable()) thread_.join();
}

void Worker::run(const Round& round) {
  std::vector<Callback<>> batch;
  Duration pause{};
  for (bool last = false; !last;) {
    {
      std::unique_lock lock(mutex_);
      if (pause > 0ms) posted_.wait_for(lock, pause, [&] { return stopping_ || !tasks_.empty(); });
      batch.swap(tasks_);
      last = stopping_;
    }
    for (auto& task : batch) task();
    batch.clear();
    pause = round();
  }
}

}  // namespace seckill
