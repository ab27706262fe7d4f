#include "ledger/sqlite/database.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include "ledger/schema.hpp"
#include "ledger/sqlite/connection.hpp"
#include "ledger/sqlite/folder.hpp"

namespace seckill::sql {
namespace {

namespace fs = std::filesystem;

constexpr Dialect dialect{.id = "INTEGER PRIMARY KEY",
                          .name = "BLOB",
                          .record = "BLOB",
                          .table_options = "",
                          .keyed_options = "WITHOUT ROWID"};

// The file appears whole or not at all, so an empty or partial one is always damage.
void create_ledger(const fs::path& file) {
  build_database_file(file, [](const fs::path& unfinished) {
    const auto connection = connect_sqlite(unfinished, Access::write);
    Scope scope(*connection, Access::write);
    for (const SchemaStep& step : schema_steps(dialect)) connection->run(step.statement);
    start_ledger(*connection);
    scope.commit();
    connection->run("PRAGMA journal_mode = WAL");
  });
}

class SqliteDatabase final : public Database {
 public:
  explicit SqliteDatabase(const fs::path& folder) : file_(ledger_file(folder)), mark_(hold_folder(folder)) {
    refuse_if_migrated(folder);
    if (!has_sound_ledger(folder)) create_ledger(file_);
  }

  std::unique_ptr<Connection> connect(Access access) override { return connect_sqlite(file_, access); }
  bool shared() const override { return false; }
  std::string name() const override { return file_.string(); }

  // Not synced: the mark may trail the ledger, but never leads it.
  void committed(std::int64_t position) override {
    const std::string text = fmt::format("{:019}", position);
    std::ignore = pwrite(mark_.descriptor(), text.data(), text.size(), 0);
  }

 private:
  fs::path file_;
  File mark_;
};

}  // namespace

std::unique_ptr<Database> open_sqlite(const fs::path& folder) { return std::make_unique<SqliteDatabase>(folder); }

}  // namespace seckill::sql
