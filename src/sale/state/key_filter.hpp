#pragma once

#include <vector>

#include "base/text.hpp"

namespace seckill {

// A Bloom filter of the archived orders' idempotency keys, so that most purchases need not ask the archive.
// It uses 32 MiB. With ten million keys, about one new key in a thousand is a false positive, which costs a disk read.
class KeyFilter {
 public:
  // Marks are stored in the ledger, so their computation must not change. A mark has 42 bits, which take six bytes in a
  // record.
  using Mark = std::uint64_t;
  static Mark mark_of(std::string_view buyer, std::uint64_t key) { return stable_hash(buyer, key) >> 22; }

  void add(Mark mark) {
    words_.resize(word_count);
    words_[mark % word_count] |= bits_of(mark);
  }
  bool may_have(std::string_view buyer, std::uint64_t key) const {
    if (key == 0 || words_.empty()) return false;
    const Mark mark = mark_of(buyer, key);
    return (words_[mark % word_count] & bits_of(mark)) == bits_of(mark);
  }

 private:
  static constexpr std::uint32_t word_count = 1U << 22;

  // All of a mark's bits are in one word, so that a lookup costs one cache miss.
  static std::uint64_t bits_of(Mark mark) {
    const std::uint64_t mixed = mark * 0x9e37'79b9'7f4a'7c15;
    std::uint64_t bits = 0;
    for (const int shift : {22, 28, 34, 40, 46, 52, 58}) bits |= std::uint64_t{1} << (mixed >> shift & 63);
    return bits;
  }

  std::vector<std::uint64_t> words_;
};

}  // namespace seckill
