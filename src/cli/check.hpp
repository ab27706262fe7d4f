#pragma once

#include "base/time/time.hpp"
#include "cli/settings.hpp"

namespace seckill::cli {

// Prints a line for each thing that a launch needs of this machine and these settings, with a remedy where it falls
// short. Changes nothing. Returns false if the server could not run, or could not keep its promises.
bool run_checks(const Settings& settings, Clock& clock);

}  // namespace seckill::cli
