#pragma once

#include <span>

#include "sale/values/money.hpp"

namespace seckill {

// Whether ISO 4217 has it, as a currency that prices can be in.
bool is_iso_currency(std::string_view code);

// How many decimals the currency has, by ISO 4217.
int minor_digits(std::string_view currency);

// In major units, with a point and no grouping.
std::string format_money(Money money, std::string_view currency);

struct Sign {
  std::string_view text;
  // The codes that it may stand for.
  std::string_view currencies;
};

// Each comes ahead of any that is a part of it.
std::span<const Sign> currency_signs();

// Whether the word is the code, a sign or a name of the currency's major unit.
bool names_currency(std::string_view word, std::string_view currency);

}  // namespace seckill
