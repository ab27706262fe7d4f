#pragma once

#include "api/guard.hpp"
#include "cli/settings.hpp"

namespace seckill::cli {

// What to do about a secret that is nowhere to be found.
enum class Generated { keep, discard, refuse };

// Takes each secret from the settings, else from the data folder, else does as `generated` says.
// Many nodes must agree, so for them only the settings count.
// Throws, naming the secret and never showing it, if one is unfit.
api::Secrets load_secrets(const Settings& settings, Generated generated = Generated::keep);

// Never generates the token secret, since no server would know it.
crypto::TokenRules load_token_rules(const Settings& settings);

}  // namespace seckill::cli
