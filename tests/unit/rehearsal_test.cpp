#include "demo/rehearsal.hpp"

#include <gtest/gtest.h>

namespace seckill::demo {
namespace {

std::size_t problems(const Visit& visit, const std::multimap<std::string, StoredOrder>& orders, Units stock = 1) {
  return compare({&visit, 1}, orders, stock).size();
}

TEST(Rehearsal, FindsEachWayThatTheLedgerCanDifferFromWhatABuyerWasTold) {
  const Visit paid{"a", "paid", {1}};
  EXPECT_EQ(problems(paid, {{"a", {{1}, "paid"}}}), 0);
  EXPECT_EQ(problems({"a", "reserved", {1}}, {{"a", {{1}, "expired"}}}), 0);
  EXPECT_EQ(problems({"b", "sold_out"}, {{"a", {{1}, "paid"}}}), 0);
  EXPECT_EQ(problems({"b", "paused"}, {{"a", {{1}, "paid"}}}), 1);
  EXPECT_EQ(problems(paid, {}), 1);
  EXPECT_EQ(problems({"a", "sold_out"}, {}), 1);
  EXPECT_EQ(problems(paid, {{"a", {{1}, "expired"}}}), 1);
  EXPECT_EQ(problems(paid, {{"a", {{1}, "paid"}}, {"a", {{2}, "expired"}}}), 1);
  EXPECT_EQ(problems(paid, {{"a", {{1}, "paid"}}, {"b", {{2}, "paid"}}}), 1);
  EXPECT_EQ(problems({"a", "sold_out"}, {{"a", {{1}, "reserved"}}}), 1);
}

}  // namespace
}  // namespace seckill::demo
