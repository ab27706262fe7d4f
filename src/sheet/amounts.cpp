#include "sheet/amounts.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <boost/algorithm/string/replace.hpp>
#include <ranges>

#include "base/text.hpp"
#include "sale/values/currency.hpp"

namespace seckill {
namespace {

constexpr std::string_view digits = "0123456789";

// Replaces full-width digits and punctuation with ASCII, and spaces or apostrophes that group thousands with a plain
// space.
std::string to_ascii_digits(std::string_view text) {
  std::string out(text);
  if (std::ranges::all_of(text, [](unsigned char byte) { return byte < 0x80 && byte != '\''; })) return out;
  constexpr std::array<std::string_view, 18> wide{"０", "１", "２", "３", "４",     "５",     "６",     "７", "８",
                                                  "９", "．", "，", "％", "\u00a0", "\u202f", "\u3000", "’",  "'"};
  constexpr std::string_view narrow = "0123456789.,%     ";
  for (std::size_t i = 0; i < wide.size(); ++i) boost::replace_all(out, wide.at(i), narrow.substr(i, 1));
  return out;
}

bool strip_affix(std::string_view& text, std::string_view affix) {
  text = trim(text);
  const std::size_t size = text.size();
  if (text.starts_with(affix)) {
    text.remove_prefix(affix.size());
  } else if (text.ends_with(affix)) {
    text.remove_suffix(affix.size());
  }
  return text.size() < size;
}

// Returns the digits of a whole number, without its thousands separators. All separators must be the same character.
std::optional<std::string> remove_grouping(std::string_view text) {
  const std::size_t first_mark = text.find_first_not_of(digits);
  if (first_mark == std::string_view::npos) return std::string(text);
  if (first_mark == 0 || first_mark > 3 || !std::string_view("., ").contains(text[first_mark])) return std::nullopt;
  std::string joined(text.substr(0, first_mark));
  for (const auto group : std::views::split(text.substr(first_mark + 1), text[first_mark])) {
    if (group.size() != 3) return std::nullopt;
    joined.append(group.begin(), group.end());
  }
  if (joined.size() == first_mark || joined.find_first_not_of(digits) != std::string::npos) return std::nullopt;
  return joined;
}

// Suggests an unambiguous way to write each of the two meanings of a number such as 19.900.
std::string suggest_spellings(std::string_view whole, std::string_view decimals, int scale) {
  const std::string as_thousands = fmt::format("{}{}", whole, decimals);
  if (decimals.find_first_not_of('0', scale) == std::string_view::npos) {
    return fmt::format("{} or {}{}{}", as_thousands, whole, scale == 0 ? "" : ".", decimals.substr(0, scale));
  }
  return scale == 0 ? as_thousands : fmt::format("{}, or at most {} decimals", as_thousands, scale);
}

// Returns the number times ten to the power `scale`. `may_group` is whether the number can be a thousand or more, and
// so can have a thousands separator.
Reading<std::int64_t> read_decimal(std::string_view text, int scale, bool may_group = true) {
  text = trim(text);
  if (text.starts_with('-')) return std::unexpected("must not be negative");
  if (text.contains("E+") || text.contains("e+")) {
    return std::unexpected("is in scientific notation, which may be rounded: format the column as plain numbers");
  }
  const std::size_t mark = text.find_last_of(".,");
  const bool has_decimals = mark != std::string_view::npos && text.find(text[mark]) == mark;
  const std::string_view before = has_decimals ? text.substr(0, mark) : text;
  std::string decimals(has_decimals ? text.substr(mark + 1) : "");
  const auto whole = remove_grouping(before);
  if (!whole || decimals.find_first_not_of(digits) != std::string::npos || (whole->empty() && decimals.empty())) {
    return std::unexpected("is not a number");
  }
  const bool may_be_thousands =
      may_group && decimals.size() == 3 && !before.empty() && before.size() <= 3 && before[0] != '0';
  if (may_be_thousands && !(scale == 3 && text[mark] == '.')) {
    return std::unexpected(fmt::format("is ambiguous, as its mark could part thousands or decimals: write {}",
                                       suggest_spellings(before, decimals, scale)));
  }
  if (decimals.find_first_not_of('0', scale) != std::string::npos) {
    return std::unexpected(scale == 0 ? "must be a whole number" : fmt::format("has more than {} decimals", scale));
  }
  decimals.resize(scale, '0');
  const auto value = parse_integer("0" + *whole + decimals);
  if (!value) return std::unexpected("is too large");
  return *value;
}

}  // namespace

Reading<Money> read_money(std::string_view text, std::string_view currency) {
  const std::string written = to_ascii_digits(text);
  std::string_view number = written;
  if (!strip_affix(number, currency)) {
    const auto signs = currency_signs();
    const auto sign = std::ranges::find_if(signs, [&](const Sign& any) { return strip_affix(number, any.text); });
    if (sign != signs.end() && !sign->currencies.contains(currency)) {
      return std::unexpected(fmt::format("is not in the activity's currency, {}", currency));
    }
  }
  const auto value = read_decimal(number, minor_digits(currency));
  if (!value) return std::unexpected(value.error());
  return Money{*value};
}

Reading<std::int64_t> read_count(std::string_view text) {
  const std::string written = to_ascii_digits(text);
  std::string_view number = written;
  // Accepts only words that mean one unit. "Box" or "dozen" would change the count.
  for (const std::string_view unit : {"件", "个", "台", "份", "pcs"}) {
    if (strip_affix(number, unit)) break;
  }
  return read_decimal(number, 0);
}

Reading<Rate> read_rate(std::string_view text) {
  const std::string written = to_ascii_digits(text);
  std::string_view number = written;
  int scale = 6;
  if (strip_affix(number, "%")) {
    scale = 4;
  } else if (strip_affix(number, "折")) {
    // 85折 is the same as 8.5折.
    scale = parse_integer(trim(number)).value_or(0) > 10 ? 4 : 5;
  }
  const auto value = read_decimal(number, scale, false);
  if (!value) return std::unexpected(value.error());
  if (*value > Rate::whole) return std::unexpected("must be the share that is paid, such as 0.8, 80% or 8折");
  return Rate{*value};
}

}  // namespace seckill
