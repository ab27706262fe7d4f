#pragma once

#include <string>

#include "ledger/sql.hpp"

namespace seckill::sql {

// How a store spells the few things that differ.
struct Dialect {
  std::string_view id;
  // Up to 512 bytes, compared byte for byte.
  std::string_view name;
  std::string_view record;
  std::string_view table_options;
  // For a table whose primary key is not one integer.
  std::string_view keyed_options;
};

struct SchemaStep {
  // The name of a table or an index.
  std::string creates;
  std::string statement;
};

// The first makes `meta`.
std::vector<SchemaStep> schema_steps(const Dialect& dialect);

struct Table {
  std::string name;
  // A letter for each: i for an integer, b for bytes.
  std::string columns;
};

// Every table but `meta`.
std::vector<Table> data_tables();

std::string new_ledger_id();

// Writes the one row of `meta`, under a new ledger id. The last step of making a ledger.
void start_ledger(Connection& connection);

// Throws if the ledger has no version, or one that is newer than this release's.
void check_schema_version(Connection& connection);

}  // namespace seckill::sql
