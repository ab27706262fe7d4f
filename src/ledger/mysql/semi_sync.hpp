#pragma once

#include <optional>

#include "ledger/sql.hpp"

namespace seckill::sql {

// The state of semi-synchronous replication on the primary.
struct SemiSync {
  enum class State {
    replicated,
    // Too few replicas are connected, and commits wait for them.
    stalled,
    // Commits are acknowledged without a replica, or will be once a short wait has run out.
    unreplicated,
  };

  State state = State::replicated;
  // The settings to change so that the server never acknowledges a commit that no replica has, under this server's
  // names for them. Empty if none is needed.
  std::string missing_settings;

  // What the state means, for an operator.
  std::string describe() const;
};

// Unset if semi-synchronous replication is off. Needs no privilege.
std::optional<SemiSync> read_semi_sync(Connection& connection);

}  // namespace seckill::sql
