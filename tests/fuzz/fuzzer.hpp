// What the fuzzers share. Each defines `fuzz`, and states its properties with INVARIANT.
#pragma once

#include <algorithm>
#include <boost/json/parse.hpp>
#include <ranges>
#include <vector>

#include "base/invariant.hpp"
#include "base/text.hpp"
#include "base/time/time.hpp"

namespace seckill::fuzzing {

void fuzz(std::string_view input);

// Stands at 2030-01-01T00:00:00Z, so that an input means the same on any day.
class StoppedClock final : public Clock {
 public:
  Instant now() const override { return Instant(1'893'456'000s); }
};

inline const StoppedClock stopped_clock;
inline const std::string token_secret(32, 's');

inline std::vector<std::string> lines_of(std::string_view text) {
  std::vector<std::string> lines;
  for (const auto line : std::views::split(text, '\n')) lines.emplace_back(line.begin(), line.end());
  return lines;
}

inline boost::json::object expect_json_object(std::string_view text) {
  boost::json::error_code error;
  boost::json::value value = boost::json::parse(text, error, {}, {.max_depth = 64});
  INVARIANT(!error && value.is_object());
  return std::move(value.get_object());
}

}  // namespace seckill::fuzzing
