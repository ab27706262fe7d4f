#pragma once

#include "base/time/time.hpp"

namespace seckill::cli {

// The whole program, on the given clock. Returns its exit status.
int run(int argc, const char* const* argv, Clock& clock);

}  // namespace seckill::cli
