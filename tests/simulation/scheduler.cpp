#include "simulation/scheduler.hpp"

#include <algorithm>
#include <utility>

namespace seckill {
namespace {
simulation::Scheduler* scheduler = nullptr;
}

// These take the place of base/threads/worker.cpp.
void become_batch_thread(const std::string&) {}

void Worker::start(std::string name, Round round) {  // NOLINT(performance-unnecessary-value-param)
  auto run_once = [this, round = std::move(round)] {
    for (auto& task : std::exchange(tasks_, {})) task();
    return round();
  };
  scheduler->threads.push_back(
      {this, scheduler->starting, name == "ledger", [this] { return !tasks_.empty(); }, std::move(run_once)});
}

void Worker::post(Callback<> task) { tasks_.push_back(std::move(task)); }

void Worker::stop() {
  scheduler->threads.remove_if([&](const auto& thread) { return thread.worker == this; });
}

// The linker sends calls of steady_clock::now here.
Stopwatch::time_point simulated_time() asm("__wrap__ZNSt6chrono3_V212steady_clock3nowEv");
Stopwatch::time_point simulated_time() { return scheduler ? scheduler->time : Stopwatch::time_point(); }

namespace simulation {

Scheduler::Scheduler(std::uint64_t seed) : random_(seed) { scheduler = this; }

Scheduler::~Scheduler() { scheduler = nullptr; }

Instant Scheduler::true_time() const {
  return Instant(1'900'000'000s) + std::chrono::floor<Duration>(time.time_since_epoch());
}

void Scheduler::step() {
  time += std::chrono::microseconds(pick(300));
  std::vector<Thread*> ready;
  for (Thread& thread : threads) {
    const bool held_up = thread.running || !thread.process->alive || time < thread.process->frozen_until ||
                         (thread.writes_ledger && ledger_locked);
    if (!held_up && (thread.wake_at <= time || thread.has_tasks())) ready.push_back(&thread);
  }
  const bool timer_due = !timers_.empty() && timers_.begin()->first <= time;
  if (ready.empty() && !timer_due) {
    time += up_to(150ms);
    return;
  }
  const std::int64_t choice = pick(std::ssize(ready) + (timer_due ? 1 : 0));
  if (choice == std::ssize(ready)) return timers_.extract(timers_.begin()).mapped()();
  Thread& thread = *ready[choice];
  thread.running = true;
  const Duration pause = thread.round();
  thread.wake_at = time + pause;
  thread.running = false;
}

void Scheduler::linger() {
  if (!one_in(4)) return;
  for (std::int64_t steps = pick(8); steps > 0; --steps) step();
}

}  // namespace simulation
}  // namespace seckill
