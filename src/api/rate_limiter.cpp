#include "api/rate_limiter.hpp"

namespace seckill::api {
namespace {

constexpr Duration burst = 2s;

}  // namespace

bool RateLimiter::allow(std::string_view buyer, Instant now) {
  if (per_second_ == 0) return true;
  const std::uint64_t hash = TextHash()(buyer);
  Shard& shard = shards_[hash % shards_.size()];
  const std::lock_guard lock(shard.mutex);
  if (now < shard.started - burst) shard.current.clear();
  if (std::chrono::abs(now - shard.started) > burst) {
    shard.previous.swap(shard.current);
    shard.current.clear();
    shard.started = now;
  }
  const auto [entry, added] = shard.current.try_emplace(hash, now);
  if (const auto* earlier = added ? lookup(shard.previous, hash) : nullptr) entry->second = *earlier;
  const auto whole_at = std::max<Generation::mapped_type>(entry->second, now) + 1'000'000us / per_second_;
  if (whole_at > now + burst) return false;
  entry->second = whole_at;
  return true;
}

}  // namespace seckill::api
