#pragma once

#include <algorithm>
#include <vector>

#include "crypto/primitives.hpp"

namespace seckill::crypto {

// Signs with the first of its keys and accepts any, so that a secret can be replaced without refusing anyone.
class KeyRing {
 public:
  using Encoding = std::string (*)(std::string_view);

  KeyRing(const std::vector<std::string>& secrets, Encoding encoding)
      : keys_(secrets.begin(), secrets.end()), encoding_(encoding) {}

  KeyRing derive(std::string_view purpose) const {
    KeyRing derived = *this;
    for (Hmac& key : derived.keys_) key = key.derive(purpose);
    return derived;
  }

  std::string sign(std::string_view message) const { return encoding_(keys_.front().sign(message)); }

  bool verify(std::string_view message, std::string_view signature) const {
    return std::ranges::any_of(keys_,
                               [&](const Hmac& key) { return equal_secrets(signature, encoding_(key.sign(message))); });
  }

 private:
  std::vector<Hmac> keys_;
  Encoding encoding_;
};

}  // namespace seckill::crypto
