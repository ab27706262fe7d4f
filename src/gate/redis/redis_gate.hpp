#pragma once

#include <memory>

#include "gate/gate.hpp"

namespace seckill {

// Connects and sells a unit on scratch keys, or throws: std::invalid_argument for the URL, GateError for the server.
std::unique_ptr<Gate> make_redis_gate(std::string_view url);

struct RedisFindings {
  // A server that is known to evict is refused, but one may hide its policy.
  bool eviction_is_known = false;
};

// Tries what `make_redis_gate` does, and throws as it does.
RedisFindings examine_redis(std::string_view url);

}  // namespace seckill
