#pragma once

#include "cli/settings.hpp"

namespace seckill::cli {

// Copies the embedded ledger into MySQL.
void migrate(const Settings& settings, Clock& clock);

}  // namespace seckill::cli
