#pragma once

#include "simulation/history.hpp"

namespace seckill::simulation {

// Says how the history breaks the promises. It counts for itself, and calls none of the program's rules.
std::vector<std::string> broken_promises(const History& history);

}  // namespace seckill::simulation
