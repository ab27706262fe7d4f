#pragma once

#include "cli/serve.hpp"

namespace seckill::cli {

// The settings with `data` as their folder, and no store, secret or webhook that is configured.
Settings scratch_settings(Settings settings, const std::filesystem::path& data);

demo::CrowdTarget crowd_target(const Running& running);

// Serves a sample sale on throw-away data.
void run_demo(const Settings& settings, Clock& clock);

}  // namespace seckill::cli
