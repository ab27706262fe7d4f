#include <gtest/gtest.h>

#include "gate/memory/memory_gate.hpp"
#include "support/redis_server.hpp"

namespace seckill {
namespace {

using enum Admission::Outcome;
using Outcomes = std::vector<Admission::Outcome>;

constexpr ProductId phone{11};
constexpr ProductId watch{12};
constexpr Lane lane{{1}, {2}, 1h};

class GateContract : public testing::TestWithParam<std::string> {
 protected:
  Claim claim(std::string buyer, ShortList<Portion> portions = {{phone, 1}}) {
    // Ids and keys use all their bits, which a double cannot hold.
    const OrderId id{0x7000'0000'0000'0000 + ++claims_made_};
    return {id, std::move(buyer), lane.session, std::move(portions), {}, {~0ULL - claims_made_, 7}, Instant(5s)};
  }

  Outcomes admit(const std::vector<Claim>& claims, const Lane& where = lane) {
    Outcomes outcomes;
    for (const Admission& admission : gate_->admit(where, claims)) outcomes.push_back(admission.outcome);
    return outcomes;
  }

  void advance(const std::vector<GateLevel>& levels, const std::vector<const Claim*>& decided = {}) {
    gate_->advance(lane, levels, decided);
  }

  std::optional<RedisServer> redis_;
  std::unique_ptr<Gate> gate_ = GetParam() == "redis" ? redis_.emplace().gate() : make_memory_gate();
  std::int64_t claims_made_ = 0;
};

TEST_P(GateContract, AProductWithNoLevelIsColdRatherThanFullOrSoldOut) {
  EXPECT_EQ(admit({claim("a")}), Outcomes{level_missing});
  advance({{phone, 5, 1}});
  EXPECT_EQ(admit({claim("a", {{phone, 1}, {watch, 1}}), claim("b")}), (Outcomes{level_missing, admitted}));
}

TEST_P(GateContract, PendingClaimsUseUpTheLevelInOrder) {
  advance({{phone, 3, 1}});
  EXPECT_EQ(admit({claim("a", {{phone, 2}}), claim("b", {{phone, 2}}), claim("c")}),
            (Outcomes{admitted, contended, admitted}));
  EXPECT_EQ(admit({claim("d")}), Outcomes{contended});
}

TEST_P(GateContract, ABasketIsAdmittedWholeOrNotAtAll) {
  advance({{phone, 1, 1}, {watch, 0, 1}});
  EXPECT_EQ(admit({claim("a", {{phone, 1}, {watch, 1}}), claim("b")}), (Outcomes{contended, admitted}));
}

TEST_P(GateContract, ABuyersSecondClaimIsToldOfTheFirst) {
  advance({{phone, 9, 1}});
  const std::string buyer("a \0买家", 9);
  const std::vector claims{claim(buyer), claim(buyer)};
  for (const auto& admissions : {gate_->admit(lane, claims), gate_->admit(lane, claims)}) {
    EXPECT_EQ(admissions[0].outcome, admitted);
    EXPECT_EQ(admissions[1].outcome, buyer_pending);
    EXPECT_EQ(admissions[1].other.id, claims[0].id);
    EXPECT_EQ(admissions[1].other.request.key, claims[0].request.key);
    EXPECT_EQ(admissions[1].other.request.fingerprint, 7U);
  }
  const auto found = gate_->find(lane, std::vector<std::string_view>{"a", buyer});
  EXPECT_FALSE(found[0].id);
  EXPECT_EQ(found[1].id, claims[0].id);
}

TEST_P(GateContract, AdmittingOrDroppingAgainCountsOnce) {
  advance({{phone, 2, 1}});
  const Claim first = claim("a");
  EXPECT_EQ(admit({first, first}), (Outcomes{admitted, admitted}));
  advance({{phone, 1, 2}}, {&first});
  advance({{phone, 1, 2}}, {&first});
  EXPECT_EQ(admit({claim("b"), claim("c")}), (Outcomes{admitted, contended}));
}

TEST_P(GateContract, DroppingAnOldClaimLeavesTheBuyersNewOne) {
  advance({{phone, 1, 1}});
  const Claim old = claim("a");
  admit({claim("a")});
  advance({}, {&old});
  EXPECT_EQ(admit({claim("b")}), Outcomes{contended});
}

TEST_P(GateContract, AnOlderLevelIsTakenOnlyByOverwriting) {
  advance({{phone, 0, 5}});
  advance({{phone, 9, 4}});
  EXPECT_EQ(admit({claim("a")}), Outcomes{contended});
  gate_->overwrite(lane, std::vector<GateLevel>{{phone, 9, 4}});
  EXPECT_EQ(admit({claim("a")}), Outcomes{admitted});
}

TEST_P(GateContract, ShowsTheLevelsThatItHasAndWholeClaims) {
  advance({{phone, 1'000'000'000, 3}});
  const Claim pending = claim("a", {{phone, 2}});
  admit({pending});
  EXPECT_EQ(gate_->levels(lane, std::array{watch, phone}), (std::vector<GateLevel>{{phone, 1'000'000'000, 3}}));
  const std::vector<Claim> claims = gate_->recount(lane);
  ASSERT_EQ(claims.size(), 1U);
  EXPECT_EQ(claims[0].id, pending.id);
  EXPECT_EQ(claims[0].buyer, "a");
  EXPECT_EQ(claims[0].portions.at(0).units, 2);
  EXPECT_EQ(claims[0].admitted_at, pending.admitted_at);
}

TEST_P(GateContract, ASessionIsListedUntilItsLastClaimIsDecided) {
  advance({{phone, 2, 1}});
  EXPECT_TRUE(gate_->sessions_with_claims().empty());
  const Claim first = claim("a");
  const Claim second = claim("b");
  admit({first, second});
  advance({}, {&first});
  EXPECT_EQ(gate_->sessions_with_claims(), std::vector{lane.session});
  advance({}, {&second});
  EXPECT_TRUE(gate_->sessions_with_claims().empty());
}

TEST_P(GateContract, LanesDoNotShareLevelsOrBuyers) {
  advance({{phone, 1, 1}});
  admit({claim("a")});
  EXPECT_EQ(admit({claim("a")}, {{1}, {3}, 1h}), Outcomes{level_missing});
}

TEST_P(GateContract, TakesTenThousandClaimsAndLevelsInOneCall) {
  std::vector<GateLevel> levels;
  std::vector<Claim> claims;
  for (std::int64_t n = 1; n <= 10'000; ++n) {
    levels.push_back({{n}, 1, 1});
    claims.push_back(claim(std::to_string(n), {{{n}, 1}}));
  }
  advance(levels);
  EXPECT_EQ(admit(claims), Outcomes(claims.size(), admitted));
  EXPECT_EQ(gate_->recount(lane).size(), claims.size());
  std::vector<const Claim*> decided;
  decided.reserve(claims.size());
  for (const Claim& each : claims) decided.push_back(&each);
  advance({}, decided);
  EXPECT_TRUE(gate_->recount(lane).empty());
}

INSTANTIATE_TEST_SUITE_P(Gates, GateContract, testing::Values("memory", "redis"),
                         [](const auto& gate) { return gate.param; });

}  // namespace
}  // namespace seckill
