// Which format a ledger is in, and which releases may use it. A release goes by the newest format that it knows.
//
// `meta.version` is the oldest format whose release may write, and every commit checks it. `ledger_format` has the
// rest, and the ledger's id. Format 1 had no such table, and kept the id in `meta`. Its release checks the version
// only at its start, but commits nothing once the id in `meta` is empty.
#pragma once

#include "ledger/sql.hpp"

namespace seckill::sql {

struct Format {
  // The layout of the tables and of the records in them.
  std::int64_t version = 0;
  std::int64_t oldest_reader = 0;
  std::int64_t oldest_writer = 0;

  // Older releases are shut out before the layout changes.
  bool is_being_upgraded() const { return oldest_writer > version; }
};

// What this release makes.
constexpr Format current_format{.version = 2, .oldest_reader = 2, .oldest_writer = 2};

Format read_format(Connection& connection);

// These throw, naming the versions, if this release is too old. An older format passes.
void check_readable(Connection& connection);
void check_writable(Connection& connection);
void check_oldest_writer(std::int64_t oldest_writer);

// Gives empty tables their first rows, under a new ledger id.
void start_ledger(Connection& connection);
void renew_ledger_id(Connection& connection);

// Within a transaction: from its commit, no release that `next` does not allow can write.
void shut_out_older_releases(Connection& connection, const Format& next);
// Once the layout is that of `reached`.
void set_format(Connection& connection, const Format& reached);

}  // namespace seckill::sql
