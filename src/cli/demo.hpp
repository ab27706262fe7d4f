#pragma once

#include "base/time.hpp"
#include "cli/settings.hpp"

namespace seckill::cli {

// Serves a sample sale on throw-away data and secrets, whatever stores and secrets are configured.
void run_demo(Settings settings, Clock& clock);

}  // namespace seckill::cli
