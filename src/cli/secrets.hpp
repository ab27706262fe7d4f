#pragma once

#include "api/routing/guard.hpp"
#include "cli/settings.hpp"

namespace seckill::cli {

// What to do about a secret that is nowhere to be found.
enum class IfMissing { generate, generate_unsaved, fail };

// Where generated secrets are kept.
std::filesystem::path secrets_file(const Settings& settings);

// Takes each secret from the settings, else from the data folder, else does as `if_missing` says.
// Many nodes must agree, so for them only the settings count.
// Throws, naming the secret and never showing it, if one is unfit.
api::Secrets load_secrets(const Settings& settings, IfMissing if_missing = IfMissing::generate);

// Never generates the token secret, since no server would know it.
crypto::TokenRules load_token_rules(const Settings& settings);

}  // namespace seckill::cli
