#pragma once

#include <set>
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
  // Gives the name of each table and index.
  std::string_view list_names;
};

std::set<std::string> tables_and_indexes(Connection& connection, const Dialect& dialect);

// Makes this release's tables and indexes that are not there yet, `meta` first. Safe to interrupt and repeat.
void create_missing_tables(Connection& connection, const Dialect& dialect);

struct Table {
  std::string name;
  // A letter for each: i for an integer, b for bytes.
  std::string columns;
};

// Every table but `meta`.
std::vector<Table> data_tables();

}  // namespace seckill::sql
