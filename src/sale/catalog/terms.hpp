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

// Gives an unset `sale_price` from `price_rate`. Where both are set, they must agree.
Result<> apply_price_rate(ProductTerms& terms);

// Why the price guard stops this product, if it does. The catalog has it as it was before, if it is not new.
std::optional<PriceFinding> inspect_price(const Catalog& catalog, const Session& session, const Product& product);

}  // namespace seckill
