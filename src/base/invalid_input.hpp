#pragma once

#include <stdexcept>
#include <string>

namespace seckill {

// A request that cannot be parsed. It is thrown before anything has changed, and the API layer turns it into a
// response.
struct InvalidInput : std::runtime_error {
  InvalidInput(std::string at_fault, const std::string& complaint)
      : std::runtime_error(at_fault + " " + complaint), field(std::move(at_fault)) {}

  std::string field;
};

}  // namespace seckill
