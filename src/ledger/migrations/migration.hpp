#pragma once

#include <optional>

#include "ledger/format.hpp"

namespace seckill::sql {

// A step runs as one transaction after another. It starts again from 0 after an interruption, so it must leave alone,
// or make the same again, what it has done.
struct MigrationStep {
  // For the log.
  std::string_view does;
  // Does a bounded piece of the work from `after` on. Returns where the next piece starts, or nothing at the end.
  std::optional<std::int64_t> (*run)(Connection& sql, std::int64_t after);
};

// From the format before. It can count on this release's tables being there, and may not alter or drop any.
struct Migration {
  Format to;
  // Emptied first: loading an older dump over an upgraded database leaves their rows behind.
  std::vector<std::string_view> new_tables;
  std::vector<MigrationStep> steps;
};

Migration to_format_2();

}  // namespace seckill::sql
