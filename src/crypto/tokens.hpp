#pragma once

#include <expected>

#include "base/time.hpp"
#include "crypto/primitives.hpp"

namespace seckill::crypto {

// The JSON Web Tokens by which a shop vouches for its buyers. Safe to use from any thread.
class BuyerTokens {
 public:
  static constexpr std::size_t max_buyer_bytes = 128;

  explicit BuyerTokens(std::string_view secret) : key_(secret) {}

  std::string issue(std::string_view buyer, Instant expires_at) const;

  // The buyer, or what is wrong with the token, in words that are safe to show.
  std::expected<std::string, std::string_view> verify(std::string_view token, Instant now) const;

 private:
  Hmac key_;
};

}  // namespace seckill::crypto
