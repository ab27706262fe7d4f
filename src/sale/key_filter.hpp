#pragma once

#include <vector>

#include "base/text.hpp"

namespace seckill {

// A Bloom filter of the archived orders' idempotency keys, so that most purchases need not ask the archive.
// It takes 16 MiB. With ten million keys it is in doubt about one new key in a hundred.
class KeyFilter {
 public:
  // It is stored.
  static std::uint32_t mark_of(std::string_view buyer, std::uint64_t key) {
    return static_cast<std::uint32_t>(stable_hash(buyer, key));
  }

  void add(std::uint32_t mark) {
    words_.resize(word_count);
    words_[mark % word_count] |= bits_of(mark);
  }
  bool may_have(std::string_view buyer, std::uint64_t key) const {
    if (key == 0 || words_.empty()) return false;
    const std::uint32_t mark = mark_of(buyer, key);
    return (words_[mark % word_count] & bits_of(mark)) == bits_of(mark);
  }

 private:
  static constexpr std::uint32_t word_count = 1U << 21;

  // All in one word, so that a look costs one cache miss.
  static std::uint64_t bits_of(std::uint32_t mark) {
    const std::uint64_t mixed = mark * 0x9e37'79b9'7f4a'7c15;
    std::uint64_t bits = 0;
    for (const int shift : {40, 46, 52, 58}) bits |= std::uint64_t{1} << (mixed >> shift & 63);
    return bits;
  }

  std::vector<std::uint64_t> words_;
};

}  // namespace seckill
