#pragma once

#include <span>

#include "sale/values/money.hpp"

namespace seckill {

// Whether the code is an ISO 4217 currency that prices can be in.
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

// A sign comes before any shorter sign that it contains.
std::span<const Sign> currency_signs();

// Whether the word is the code, a sign or a name of the currency's major unit.
bool names_currency(std::string_view word, std::string_view currency);

}  // namespace seckill
