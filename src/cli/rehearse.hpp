#pragma once

#include "cli/settings.hpp"

namespace seckill::cli {

// Runs against the server that the invocation names, or else starts one on temporary data. Returns whether the
// rehearsal passed.
bool run_rehearsal(const Invocation& invocation, Clock& clock);

}  // namespace seckill::cli
