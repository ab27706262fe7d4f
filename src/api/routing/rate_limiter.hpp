#pragma once

#include <array>
#include <mutex>

#include "base/maps.hpp"
#include "base/time/time.hpp"

namespace seckill::api {

// Allows each buyer a steady rate, with bursts of twice that. Remembers a buyer only until their allowance is whole
// again, which is two seconds at most. Safe to use from any thread.
class RateLimiter {
 public:
  // Zero allows everything.
  explicit RateLimiter(std::int64_t per_second) : per_second_(per_second) {}

  bool allow(std::string_view buyer, Instant now);

 private:
  using Moment = std::chrono::sys_time<std::chrono::microseconds>;

  struct alignas(64) Shard {
    std::mutex mutex;
    // By the hash of the buyer.
    FlatMap<std::uint64_t, Moment> whole_at;
    Instant swept_at;
  };

  std::int64_t per_second_;
  std::array<Shard, 16> shards_;
};

}  // namespace seckill::api
