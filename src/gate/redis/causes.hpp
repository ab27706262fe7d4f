// Why a Redis cannot be used, in words that tell the operator what to change.
#pragma once

#include <algorithm>
#include <array>
#include <optional>
#include <string_view>

namespace seckill::redis {

constexpr std::string_view is_cluster =
    "it is part of a Redis Cluster, which is not supported: use one primary, with Sentinel for failover";
constexpr std::string_view is_sentinel = "it is a sentinel: write redis+sentinel://HOST:PORT/MASTER";
constexpr std::string_view is_replica = "it is a replica, not the primary";
constexpr std::string_view is_too_old = "it is too old, and version 7.0 or newer is needed";
constexpr std::string_view no_tls = "seckill has no TLS for Redis: use a plain port, or a TLS tunnel on this machine";
constexpr std::string_view narrow_acl =
    "its ACL must allow the keys seckill:* and the commands that docs/many-nodes.md lists";

// Returns the cause of an error that every command would get. The result never quotes the error.
inline std::optional<std::string_view> cause_of(std::string_view error) {
  struct Known {
    std::string_view start;
    std::string_view cause;
  };
  static constexpr auto known = std::to_array<Known>({
      {"WRONGPASS", "the user or password was refused"},
      {"ERR invalid password", "the user or password was refused"},
      {"NOAUTH", "it needs a password: write redis://:PASSWORD@HOST, or sentinel_password for a sentinel"},
      {"DENIED", "it is in protected mode, and serves only its own machine: give it a password"},
      {"ERR max number of clients", "it has reached maxclients: raise that, or close other connections"},
      {"READONLY", is_replica},
      {"MASTERDOWN", is_replica},
      {"MOVED", is_cluster},
      {"CROSSSLOT", is_cluster},
      {"CLUSTERDOWN", is_cluster},
      {"ERR SELECT is not allowed in cluster mode", is_cluster},
      // AUTH takes a user since 6.0, and a script takes flags since 7.0.
      {"ERR wrong number of arguments for 'auth'", is_too_old},
      {"ERR Error compiling script (new function): user_script:1: unexpected symbol near '#'", is_too_old},
  });
  const auto found = std::ranges::find_if(known, [&](const Known& each) { return error.starts_with(each.start); });
  if (found == known.end()) return std::nullopt;
  return found->cause;
}

// Inside a script, the wording depends on the version.
inline bool is_from_acl(std::string_view error) {
  return error.starts_with("NOPERM") || error.contains("The user executing the script") ||
         error.contains("ACL failure in script");
}

}  // namespace seckill::redis
