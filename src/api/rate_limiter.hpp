#pragma once

#include <array>
#include <mutex>

#include "base/maps.hpp"
#include "base/time.hpp"

namespace seckill::api {

// Allows each buyer a steady rate, with bursts of twice that. Remembers a buyer for at most four seconds.
// Safe to use from any thread.
class RateLimiter {
 public:
  // Zero allows everything.
  explicit RateLimiter(std::int64_t per_second) : per_second_(per_second) {}

  bool allow(std::string_view buyer, Instant now);

 private:
  // When each buyer's allowance is whole again. An entry two seconds old means nothing, so a generation is just
  // dropped.
  using Generation = FlatMap<std::uint64_t, std::chrono::sys_time<std::chrono::microseconds>>;

  struct alignas(64) Shard {
    std::mutex mutex;
    Generation current;
    Generation previous;
    Instant started;
  };

  std::int64_t per_second_;
  std::array<Shard, 16> shards_;
};

}  // namespace seckill::api
