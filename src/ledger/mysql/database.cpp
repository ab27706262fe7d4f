#include "ledger/mysql/database.hpp"

#include <fmt/core.h>

#include <set>

#include "ledger/mysql/connection.hpp"
#include "ledger/schema.hpp"

namespace seckill::sql {
namespace {

constexpr Dialect dialect{.id = "BIGINT NOT NULL PRIMARY KEY",
                          .name = "VARBINARY(512)",
                          .record = "LONGBLOB",
                          .table_options = "ENGINE = InnoDB",
                          .keyed_options = "ENGINE = InnoDB"};

constexpr int schema_lock_tries = 30;

std::set<std::string> tables_and_indexes(Connection& connection) {
  std::set<std::string> names;
  for (const char* statement :
       {"SELECT table_name FROM information_schema.tables WHERE table_schema = DATABASE()",
        "SELECT index_name FROM information_schema.statistics WHERE table_schema = DATABASE()"}) {
    connection.run(statement, {}, [&](const Row& row) { names.emplace(row.bytes(0)); });
  }
  return names;
}

// The lock goes with the connection. DDL cannot be rolled back, so a start that was cut short is simply continued.
void prepare_schema(Connection& connection) {
  for (int tries = 1; ask_integer(connection, "SELECT GET_LOCK(LEFT(CONCAT('seckill.', DATABASE()), 64), 2)") != 1;
       ++tries) {
    if (tries == schema_lock_tries) throw Error("another node has been making its tables for a minute");
  }
  const std::set<std::string> existing = tables_and_indexes(connection);
  if (!existing.empty() && !existing.contains("meta")) {
    throw Error("the database has tables of something else: give seckill an empty one of its own");
  }
  if (existing.empty() || ask_integer(connection, "SELECT COUNT(ledger_id) FROM meta") == 0) {
    if (existing.contains("feed") && ask_integer(connection, "SELECT EXISTS (SELECT 1 FROM feed)") == 1) {
      throw Error("it is damaged: it has commits but no meta row");
    }
    for (const SchemaStep& step : schema_steps(dialect)) {
      if (!existing.contains(step.creates)) connection.run(step.statement);
    }
    start_ledger(connection);
  }
  check_schema_version(connection);
}

class MysqlDatabase final : public Database {
 public:
  MysqlDatabase(std::string_view url, Clock& clock) : peer_{MysqlAddress(url), clock} {
    try {
      prepare_schema(*connect_mysql(peer_, Access::write));
    } catch (const Error& fault) {
      throw Error(fmt::format("cannot use the ledger {}: {}", peer_.address.name(), fault.what()));
    }
  }

  std::unique_ptr<Connection> connect(Access access) override { return connect_mysql(peer_, access); }
  std::string name() const override { return peer_.address.name(); }
  bool shared() const override { return true; }

 private:
  MysqlPeer peer_;
};

}  // namespace

std::unique_ptr<Database> open_mysql(std::string_view url, Clock& clock) {
  return std::make_unique<MysqlDatabase>(url, clock);
}

}  // namespace seckill::sql
