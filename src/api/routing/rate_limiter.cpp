#include "api/routing/rate_limiter.hpp"

namespace seckill::api {
namespace {

constexpr Duration burst = 2s;

// Often enough that a crowd's table stays in the processor's cache.
constexpr Duration sweep_interval = 100ms;

}  // namespace

bool RateLimiter::allow(std::string_view buyer, Instant now) {
  if (per_second_ == 0) return true;
  const std::uint64_t hash = TextHash()(buyer);
  Shard& shard = shards_[hash % shards_.size()];
  const std::lock_guard lock(shard.mutex);
  if (std::chrono::abs(now - shard.swept_at) > sweep_interval) {
    shard.swept_at = now;
    // An entry further ahead than any burst could put it is from before the clock was set back.
    erase_if(shard.whole_at, [&](const auto& entry) { return entry.second <= now || entry.second > now + 2 * burst; });
  }
  Moment& whole_at = shard.whole_at[hash];
  const Moment with_this = std::max<Moment>(whole_at, now) + 1'000'000us / per_second_;
  if (with_this > now + burst) return false;
  whole_at = with_this;
  return true;
}

}  // namespace seckill::api
