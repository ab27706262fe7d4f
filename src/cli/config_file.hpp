#pragma once

#include <map>
#include <string>
#include <vector>

namespace seckill::cli {

// The key is the flag's name without its leading dashes. Each value is as it would be written after the flag.
using ConfigValues = std::map<std::string, std::vector<std::string>>;

// Throws std::invalid_argument, which names the line and never quotes it: it may hold a secret.
ConfigValues read_config(const std::string& file);

}  // namespace seckill::cli
