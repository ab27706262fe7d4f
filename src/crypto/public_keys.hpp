#pragma once

#include <memory>
#include <string_view>
#include <vector>

struct evp_pkey_st;

namespace seckill::crypto {

// The keys that check a shop's RS256 and ES256 signatures. Safe to use from any thread.
class PublicKeys {
 public:
  PublicKeys() = default;

  // One or more PEM public keys: RSA of 2048 bits or more, or P-256. Throws std::invalid_argument otherwise.
  explicit PublicKeys(std::string_view pem);

  // Each key is used only with its own algorithm, whatever the token's header says.
  bool verify(std::string_view algorithm, std::string_view message, std::string_view signature) const;

 private:
  struct Key {
    std::string_view algorithm;
    std::shared_ptr<evp_pkey_st> key;
  };

  std::vector<Key> keys_;
};

}  // namespace seckill::crypto
