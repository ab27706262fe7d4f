// A test that runs once for each row of a table.
#pragma once

#include <gtest/gtest.h>

#include <cctype>
#include <string>

namespace seckill {

// GoogleTest allows only letters, digits and underscores in a name.
inline std::string test_name(std::string words) {
  for (char& letter : words) {
    if (std::isalnum(static_cast<unsigned char>(letter)) == 0) letter = '_';
  }
  return words;
}

}  // namespace seckill

// Each of `rows` has a `name`, and becomes the test Suite.Test/name. The body that follows reads it as `row`.
#define TEST_TABLE(Suite, Test, rows)                                                               \
  class Suite : public testing::TestWithParam<std::size_t> {                                        \
   protected:                                                                                       \
    const decltype(rows)::value_type& row = (rows).at(GetParam());                                  \
  };                                                                                                \
  INSTANTIATE_TEST_SUITE_P(, Suite, testing::Range<std::size_t>(0, (rows).size()),                  \
                           [](const auto& each) { return test_name((rows).at(each.param).name); }); \
  TEST_P(Suite, Test)
