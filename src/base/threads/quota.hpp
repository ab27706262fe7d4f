#pragma once

#include <atomic>
#include <memory>

namespace seckill {

// Caps how many of something exist at once, across threads. Must outlive its slots.
class Quota {
  struct Release {
    void operator()(Quota* quota) const { --quota->used_; }
  };

 public:
  using Slot = std::unique_ptr<Quota, Release>;

  explicit Quota(std::size_t cap) : cap_(cap) {}

  // Null when the cap is reached.
  Slot take() {
    const bool fits = used_++ < cap_;
    Slot slot(this);
    // Destroying `slot` undoes the increment.
    if (!fits) return nullptr;
    return slot;
  }

  std::size_t used() const { return used_; }

 private:
  std::size_t cap_;
  std::atomic<std::size_t> used_{0};
};

}  // namespace seckill
