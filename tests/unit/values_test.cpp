#include <gtest/gtest.h>

#include "api/rate_limiter.hpp"
#include "base/json_writer.hpp"
#include "base/quota.hpp"
#include "sale/ids.hpp"
#include "sale/money.hpp"

namespace seckill {
namespace {

TEST(Rate, EveryRateOfSixDecimalsIsReadExactly) {
  for (std::int64_t millionths = 0; millionths <= Rate::whole; ++millionths) {
    ASSERT_EQ(Rate::from_number(static_cast<double>(millionths) / 1e6), Rate{millionths});
  }
  EXPECT_FALSE(Rate::from_number(0.1234567));
}

TEST(Rate, RoundsHalfUpAndHoldsTheLargestPrice) {
  EXPECT_EQ(Rate{900'000}.of({2545}), Money{2291});
  EXPECT_EQ(Rate{Rate::whole}.of(max_price), max_price);
}

TEST(Ids, RiseThroughABurstAndAClockThatGoesBack) {
  IdSource ids(1);
  const Instant now = *parse_instant("2030-01-01T00:00:00Z");
  OrderId last;
  for (int n = 0; n < 5000; ++n) {
    const auto id = ids.next<OrderId>(now - Duration(n));
    ASSERT_GT(id, last);
    ASSERT_EQ(OrderId::from_text(id.text()), id);
    last = id;
  }
  EXPECT_NE(IdSource(1).next<OrderId>(now), IdSource(2).next<OrderId>(now));
}

TEST(Ids, HaveOneSpelling) {
  EXPECT_EQ(OrderId::from_text("oz"), OrderId{35});
  for (const char* text : {"", "o", "oZ", "o0z", "o-z", "sz", "oz ", "ozzzzzzzzzzzzzz"}) {
    EXPECT_FALSE(OrderId::from_text(text)) << text;
  }
}

TEST(Instants, NeedAnOffsetAndComeOutInUtc) {
  EXPECT_EQ(json::text_of(*parse_instant("2028-03-01t07:00:00.1239+08:00")), R"("2028-02-29T23:00:00.123Z")");
  for (const char* text : {"2030-01-01T00:00:00", "2030-02-30T00:00:00Z", "9999-12-31T23:00:00-08:00", "2030-01-01"}) {
    EXPECT_FALSE(parse_instant(text)) << text;
  }
}

TEST(RateLimiter, AllowsABurstAndThenTheSteadyRate) {
  api::RateLimiter limiter(10);
  const auto allowed_at = [&](Duration at) {
    int allowed = 0;
    for (int n = 0; n < 100; ++n) allowed += limiter.allow("a", Instant(1h + at)) ? 1 : 0;
    return allowed;
  };
  EXPECT_EQ(allowed_at(0s), 20);
  EXPECT_TRUE(limiter.allow("b", Instant(1h)));
  EXPECT_EQ(allowed_at(500ms), 5);
  EXPECT_EQ(allowed_at(1min), 20);
  EXPECT_EQ(allowed_at(-1min), 20);
}

TEST(Quota, ASlotIsFreeAgainOnceDropped) {
  Quota quota(1);
  Quota::Slot slot = quota.take();
  EXPECT_TRUE(slot);
  EXPECT_FALSE(quota.take());
  slot.reset();
  EXPECT_TRUE(quota.take());
}

}  // namespace
}  // namespace seckill
