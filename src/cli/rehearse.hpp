#pragma once

#include "cli/settings.hpp"

namespace seckill::cli {

// Against the server that the invocation names, or else one of its own on throw-away data. Returns whether it passed.
bool run_rehearsal(const Invocation& invocation, Clock& clock);

}  // namespace seckill::cli
