#include "base/time/time.hpp"

#include <cctz/time_zone.h>

#include <algorithm>
#include <boost/algorithm/string/case_conv.hpp>
#include <regex>

namespace seckill {

Instant Clock::now() const {
  const Stopwatch::duration offset = offset_.load(std::memory_order_relaxed);
  if (offset == not_following) return machine_time();
  return Instant(std::chrono::floor<Duration>(Stopwatch::now().time_since_epoch() + offset));
}

void Clock::follow(Instant theirs, Stopwatch::time_point asked) {
  const Stopwatch::duration answered = Stopwatch::now().time_since_epoch();
  Stopwatch::duration offset = offset_;
  if (offset == not_following) offset = std::chrono::system_clock::now().time_since_epoch() - answered;
  // Any offset between these two agrees with the reading, so a slow answer moves the clock no more than it must.
  const Stopwatch::duration least = theirs.time_since_epoch() - answered;
  const Stopwatch::duration most = theirs.time_since_epoch() + 1ms - asked.time_since_epoch();
  offset_ = std::clamp(offset, least, std::max(least, most));
}

std::optional<Instant> parse_instant(std::string_view text) {
  // cctz alone would also take years of any length and offsets without minutes.
  static const std::regex shape(R"(\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d(\.\d{1,9})?(Z|[+-]\d\d:\d\d))", std::regex::icase);
  constexpr std::size_t longest = 35;
  if (text.size() > longest || !std::regex_match(text.begin(), text.end(), shape)) return std::nullopt;
  const std::string upper = boost::to_upper_copy(std::string(text));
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
  // Written by hand for speed. Every order has two instants, and padding them with fmt took 5% of a purchase's time.
  out += "0000-00-00T00:00:00.000Z";
  char* const start = &out.back() - 23;
  const auto put = [start](int last_digit, std::int64_t number) {
    char* digit = start + last_digit;
    for (; number > 0; number /= 10) {
      *digit = static_cast<char>('0' + number % 10);
      --digit;
    }
  };
  put(3, std::clamp(int{date.year()}, 0, 9999));
  put(6, unsigned{date.month()});
  put(9, unsigned{date.day()});
  put(12, time.hours().count());
  put(15, time.minutes().count());
  put(18, time.seconds().count());
  put(22, time.subseconds().count());
}

}  // namespace seckill
