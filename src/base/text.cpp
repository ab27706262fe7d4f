#include "base/text.hpp"

#define XXH_INLINE_ALL
#include <fmt/format.h>
#include <strings.h>
#include <xxhash.h>

#include <algorithm>
#include <boost/locale/encoding_utf.hpp>
#include <random>

namespace seckill {

std::string_view trim(std::string_view text) {
  constexpr std::string_view blanks = " \t\r\n";
  text.remove_prefix(std::min(text.find_first_not_of(blanks), text.size()));
  return text.substr(0, text.find_last_not_of(blanks) + 1);
}

bool is_utf8(std::string_view bytes) {
  if (std::ranges::all_of(bytes, [](unsigned char byte) { return byte < 0x80; })) return true;
  return boost::locale::conv::utf_to_utf<char>(bytes.data(), bytes.data() + bytes.size()) == bytes;
}

std::size_t count_characters(std::string_view utf8) {
  return std::ranges::count_if(utf8, boost::locale::utf::utf_traits<char>::is_lead);
}

bool equal_ignoring_case(std::string_view left, std::string_view right) {
  return left.size() == right.size() && strncasecmp(left.data(), right.data(), left.size()) == 0;
}

std::uint64_t stable_hash(std::string_view bytes, std::uint64_t seed) {
  // XXH3 mixes its seed directly into a short text, so a small change of the seed could cancel a small change of the
  // text. Hashing the seed first prevents that.
  const std::uint64_t scattered = XXH3_64bits_withSeed("", 0, seed);
  return std::max<std::uint64_t>(1, XXH3_64bits_withSeed(bytes.data(), bytes.size(), scattered));
}

[[gnu::flatten]] std::size_t TextHash::operator()(std::string_view text) const {
  static const std::uint64_t seed = [] {
    std::random_device source;
    return std::uniform_int_distribution<std::uint64_t>{}(source);
  }();
  return XXH3_64bits_withSeed(text.data(), text.size(), seed);
}

void append_integer(std::string& out, std::int64_t value) {
  const fmt::format_int digits(value);
  out.append(digits.data(), digits.size());
}

}  // namespace seckill
