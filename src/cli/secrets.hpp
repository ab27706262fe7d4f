#pragma once

#include "api/routing/guard.hpp"
#include "cli/settings.hpp"

namespace seckill::cli {

// What to do if a secret is in neither the settings nor the data folder.
enum class IfMissing { generate, generate_unsaved, fail };

// Where generated secrets are kept.
std::filesystem::path secrets_file(const Settings& settings);

// Takes each secret from the settings, or else from the data folder, or else acts as `if_missing` says. With many nodes
// only the settings are used, because all nodes must have the same secrets. If a secret is invalid, throws an error
// that names it and never shows it.
api::Secrets load_secrets(const Settings& settings, IfMissing if_missing = IfMissing::generate);

// Never generates the token secret, since no server would know it.
crypto::TokenRules load_token_rules(const Settings& settings);

}  // namespace seckill::cli
