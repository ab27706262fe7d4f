#pragma once

#include <memory>

#include "gate/gate.hpp"

namespace seckill {

// Connects, or throws: std::invalid_argument for the URL, GateError for the server.
std::unique_ptr<Gate> make_redis_gate(std::string_view url);

}  // namespace seckill
