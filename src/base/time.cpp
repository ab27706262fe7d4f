#include "base/time.hpp"

#include <cctz/time_zone.h>
#include <fmt/compile.h>

#include <array>
#include <regex>

namespace seckill {

std::optional<Instant> parse_instant(std::string_view text) {
  // cctz alone would also take years of any length and offsets without minutes.
  static const std::regex shape(R"(\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d(\.\d{1,9})?(Z|[+-]\d\d:\d\d))", std::regex::icase);
  constexpr std::size_t longest = 35;
  if (text.size() > longest || !std::regex_match(text.begin(), text.end(), shape)) return std::nullopt;
  std::string upper(text);
  upper[10] = 'T';
  Instant instant;
  if (!cctz::parse("%Y-%m-%dT%H:%M:%E*S%Ez", upper, cctz::utc_time_zone(), &instant)) return std::nullopt;
  constexpr Instant end_of_year_9999{253'402'300'800s};
  if (instant < Instant{} || instant >= end_of_year_9999) return std::nullopt;
  return instant;
}

void append_instant(std::string& out, Instant instant) {
  const auto day = std::chrono::floor<std::chrono::days>(instant);
  const std::chrono::year_month_day date(day);
  const std::chrono::hh_mm_ss time(instant - day);
  std::array<char, 40> text{};
  char* end = fmt::format_to(text.data(), FMT_COMPILE("{:04}-{:02}-{:02}T{:02}:{:02}:{:02}.{:03}Z"), int{date.year()},
                             unsigned{date.month()}, unsigned{date.day()}, time.hours().count(), time.minutes().count(),
                             time.seconds().count(), time.subseconds().count());
  out.append(text.data(), end);
}

}  // namespace seckill
