#pragma once

#include <memory>

#include "gate/gate.hpp"

namespace seckill {

// Connects, and tests the server by selling a unit on temporary keys. Throws std::invalid_argument for a bad URL, and
// GateError for a fault of the server.
std::unique_ptr<Gate> make_redis_gate(std::string_view url);

struct RedisFindings {
  // A server that is known to evict keys is refused, but a server may hide its policy.
  bool eviction_is_known = false;
};

// Tries what `make_redis_gate` does, and throws as it does.
RedisFindings examine_redis(std::string_view url);

}  // namespace seckill
