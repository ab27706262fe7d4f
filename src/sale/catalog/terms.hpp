// Whether terms make sense by themselves, whatever else is in the catalog.
#pragma once

#include "base/time/time_zones.hpp"
#include "sale/catalog/catalog.hpp"
#include "sale/values/problem.hpp"

namespace seckill {

constexpr Units max_stock = 1'000'000'000;

Result<> validate(const ActivityTerms& terms);
Result<> validate(const SessionTerms& terms);
Result<> validate(const ProductTerms& terms);

Result<> check_currency(std::string_view code);

// Can fail for stored terms too, as machines differ in the zones that they have.
Result<TimeZone> zone_of(const ActivityTerms& activity);

Result<> check_within(const ActivityTerms& activity, const SessionTerms& session);

// Which of the two an edit of a product gives.
struct GivenPrices {
  bool sale_price = false;
  bool price_rate = false;
  // A sheet repeats the prices that it does not change, so there a price that matches the stored rate keeps that rate.
  bool keeps_matching_rate = false;
};

// Call it on terms that an edit has just been merged into. A price that is not given follows the rate. A price that is
// given alone stands, and the rate is dropped.
void choose_price_or_rate(ProductTerms& terms, GivenPrices given);

// Whether there is a rate, and it does not give `sale_price`.
bool rate_disagrees(const ProductTerms& terms);

// Gives an unset `sale_price` from `price_rate`. Where both are set, they must agree.
Result<> apply_price_rate(ProductTerms& terms);

// Why the price guard stops this product, if it does. The catalog has it as it was before, if it is not new.
std::optional<PriceFinding> inspect_price(const Catalog& catalog, const Session& session, const Product& product);

}  // namespace seckill
