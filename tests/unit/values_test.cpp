#include <gtest/gtest.h>

#include <set>

#include "api/routing/rate_limiter.hpp"
#include "base/json/writer.hpp"
#include "base/threads/quota.hpp"
#include "crypto/primitives.hpp"
#include "sale/state/key_filter.hpp"
#include "sale/values/ids.hpp"
#include "sale/values/money.hpp"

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
  EXPECT_EQ(parse_instant("1970-01-01t00:00:01z"), Instant(1s));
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

TEST(StableHash, NeighbouringTextsUnderNeighbouringSeedsDiffer) {
  std::set<std::uint64_t> hashes;
  IdSource ids(1);
  for (int seeds = 0; seeds < 50; ++seeds) {
    const auto seed = static_cast<std::uint64_t>(ids.next<ProductId>(Instant(1'900'000'000s)).value);
    for (const std::string prefix : {"", "v2-", "customer-"}) {
      for (int buyer = 0; buyer < 1000; ++buyer) hashes.insert(stable_hash(prefix + std::to_string(buyer), seed));
    }
  }
  EXPECT_EQ(hashes.size(), 150'000);
}

// It is stored, in idempotency keys and in the feed's chain.
TEST(StableHash, IsFixed) { EXPECT_EQ(stable_hash("alice", 7), 8036557737327929538U); }

TEST(KeyFilter, KnowsAStoredMarkAndDoubtsFewNewKeys) {
  KeyFilter filter;
  filter.add(1916064676601);
  EXPECT_TRUE(filter.may_have("alice", 7));
  for (std::uint64_t key = 1; key <= 10'000'000; ++key) filter.add(KeyFilter::mark_of("old", key));
  int doubted = 0;
  for (std::uint64_t key = 1; key <= 100'000; ++key) doubted += filter.may_have("new", key) ? 1 : 0;
  EXPECT_LT(doubted, 150);
}

TEST(Base64, TakesWrappedLinesAndMissingPaddingButNoStrayLetter) {
  EXPECT_EQ(crypto::base64("\xfb\xff"), "+/8=");
  EXPECT_EQ(crypto::base64url("\xfb\xff"), "-_8");
  for (const char* text : {"+/8=", "+/8", " +/\r\n8=\n"}) EXPECT_EQ(crypto::decode_base64(text), "\xfb\xff") << text;
  EXPECT_EQ(crypto::decode_base64url("-_8"), "\xfb\xff");
  for (const char* text : {"QU=D", "QUJDR", "QU*D", "-_8"}) EXPECT_FALSE(crypto::decode_base64(text)) << text;
  for (const char* text : {"QU=D", "+/8", " QUJ", "QUJ\n"}) EXPECT_FALSE(crypto::decode_base64url(text)) << text;
}

}  // namespace
}  // namespace seckill
