#pragma once

#include "ledger/tables/schema.hpp"

namespace seckill::sql {

constexpr Dialect sqlite_dialect{.id = "INTEGER PRIMARY KEY",
                                 .name = "BLOB",
                                 .record = "BLOB",
                                 .table_options = "",
                                 .keyed_options = "WITHOUT ROWID",
                                 .list_names = "SELECT name FROM sqlite_schema"};

}  // namespace seckill::sql
