#pragma once

#include "base/time/time.hpp"
#include "cli/settings.hpp"

namespace seckill::cli {

// Checks this machine and these settings for a launch. Prints a line for each check, with a remedy if there is a
// problem. Changes nothing. Returns false if the server could not run, or could not keep its guarantees.
bool run_checks(const Settings& settings, Clock& clock);

}  // namespace seckill::cli
