#include "sale/values/money.hpp"

#include <fmt/format.h>

#include <cmath>

namespace seckill {

void MoneySum::append_json(std::string& out) const { out += fmt::format("{}", amount); }

std::optional<Rate> Rate::from_number(double number) {
  const double millionths = number * whole;
  if (!(number >= 0 && number <= 1) || std::abs(millionths - std::round(millionths)) > 1e-7) return std::nullopt;
  return Rate{std::llround(millionths)};
}

void Rate::append_json(std::string& out) const { out += fmt::format("{}", static_cast<double>(value) / whole); }

}  // namespace seckill
