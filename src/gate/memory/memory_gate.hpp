#pragma once

#include <memory>

#include "gate/gate.hpp"

namespace seckill {

std::unique_ptr<Gate> make_memory_gate();

}  // namespace seckill
