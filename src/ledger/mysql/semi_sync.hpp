#pragma once

#include <optional>

#include "ledger/sql.hpp"

namespace seckill::sql {

// How semi-synchronous replication stands on the primary.
struct SemiSync {
  enum class State {
    replicated,
    // Too few replicas are connected, and commits wait for them.
    stalled,
    // Commits are acknowledged without a replica, or will be once a short wait has run out.
    unreplicated,
  };

  State state = State::replicated;
  // The settings that would keep it from ever acknowledging what no replica has, by this server's names. Empty if it
  // has them.
  std::string missing_settings;

  // What the state means, for an operator.
  std::string describe() const;
};

// Empty where it is not turned on. Needs no privilege.
std::optional<SemiSync> read_semi_sync(Connection& connection);

}  // namespace seckill::sql
