#pragma once

#include <string>
#include <vector>

#include "cli/settings.hpp"

namespace seckill::cli {

// Binds the server's addresses for a moment, without listening. Returns those that are in use, which is normal while a
// server is running. Throws if binding fails for any other reason.
std::vector<std::string> addresses_in_use(const Settings& settings);

}  // namespace seckill::cli
