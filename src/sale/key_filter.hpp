#pragma once

#include <vector>

#include "base/text.hpp"

namespace seckill {

// Knows for sure which idempotency keys no archived order has, so that most purchases need not ask the archive.
// It takes 16 MiB. With ten million keys it is in doubt about one new key in fourteen.
class KeyFilter {
 public:
  // It is stored.
  static std::uint32_t mark_of(std::string_view buyer, std::uint64_t key) { return stable_hash(buyer, key) % bits; }

  void add(std::uint32_t mark) {
    marks_.resize(bits);
    marks_[mark % bits] = true;
  }
  bool may_have(std::string_view buyer, std::uint64_t key) const {
    return key != 0 && !marks_.empty() && marks_[mark_of(buyer, key)];
  }

 private:
  static constexpr std::uint32_t bits = 1U << 27;
  std::vector<bool> marks_;
};

}  // namespace seckill
