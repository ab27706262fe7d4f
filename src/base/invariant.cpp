#include "base/invariant.hpp"

#include <cstdlib>

#include "base/log.hpp"

namespace seckill {

void invariant_failed(const char* condition, std::source_location where) {
  log::error("invariant broken in {}: {}", where.function_name(), condition);
  std::abort();
}

}  // namespace seckill
