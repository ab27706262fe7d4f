#pragma once

#include <stdexcept>
#include <string>

namespace seckill {

// A request that cannot be read. Thrown before anything has changed, and answered at the edge.
struct InvalidInput : std::runtime_error {
  InvalidInput(std::string at_fault, const std::string& complaint)
      : std::runtime_error(at_fault + " " + complaint), field(std::move(at_fault)) {}

  std::string field;
};

}  // namespace seckill
