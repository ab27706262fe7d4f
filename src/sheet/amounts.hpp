// Numbers as people write them in a spreadsheet. An error is a sentence about the cell, to follow its text.
#pragma once

#include <expected>

#include "sale/values/money.hpp"

namespace seckill {

template <class T>
using Reading = std::expected<T, std::string>;

// Takes a point or a comma for the decimals, and the currency's sign or code. What can be read two ways is refused.
Reading<Money> read_money(std::string_view text, std::string_view currency);

Reading<std::int64_t> read_count(std::string_view text);

// 0.8, 80% or 8折.
Reading<Rate> read_rate(std::string_view text);

}  // namespace seckill
