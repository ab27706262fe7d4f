#pragma once

#include <string>
#include <vector>

#include "cli/settings.hpp"

namespace seckill::cli {

// Binds the server's addresses for a moment, without listening. Returns those that are in use, as they are beside a
// running server. Throws for one that this user could never have.
std::vector<std::string> addresses_in_use(const Settings& settings);

}  // namespace seckill::cli
