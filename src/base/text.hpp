#pragma once

#include <charconv>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>

namespace seckill {

constexpr bool is_control(char byte) { return (byte >= 0 && byte < ' ') || byte == '\x7f'; }

// Without the spaces, tabs and line ends around it.
std::string_view trim(std::string_view text);
bool is_utf8(std::string_view bytes);
std::size_t count_characters(std::string_view utf8);
bool equal_ignoring_case(std::string_view left, std::string_view right);

// The same on every machine and in every release, so it may be stored. Never zero. Not for secrets.
std::uint64_t stable_hash(std::string_view bytes, std::uint64_t seed = 0);

// Hashes untrusted text. The seed is random for each process, so an attacker cannot choose texts that collide.
struct TextHash {
  using is_transparent = void;
  using is_avalanching = void;
  std::size_t operator()(std::string_view text) const;
};

// Unset unless the whole text is an integer.
template <class Integer = std::int64_t>
std::optional<Integer> parse_integer(std::string_view text, int base = 10) {
  Integer value{};
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value, base);
  if (error != std::errc{} || end != text.data() + text.size()) return std::nullopt;
  return value;
}

void append_integer(std::string& out, std::int64_t value);

}  // namespace seckill
