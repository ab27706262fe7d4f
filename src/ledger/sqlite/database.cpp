#include "ledger/sqlite/database.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include "base/text.hpp"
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
    connection->run("PRAGMA page_size = 8192");
    Scope scope(*connection, Access::write);
    for (const SchemaStep& step : schema_steps(dialect)) connection->run(step.statement);
    start_ledger(*connection);
    scope.commit();
    connection->run("PRAGMA journal_mode = WAL");
  });
}

class SqliteDatabase final : public Database {
 public:
  explicit SqliteDatabase(const fs::path& folder)
      : file_(ledger_file(folder)), mark_file_(mark_file(folder)), mark_(hold_folder(folder)) {
    if (!fs::exists(file_)) {
      check_not_behind(0);
      if (fs::exists(fs::path(file_) += "-wal")) throw unusable("it is missing, but its -wal file is there");
      create_ledger(file_);
    }
    // SQLite would take an empty file for a new database, and delete the log beside it.
    if (fs::is_empty(file_)) throw unusable("it is damaged: the file is empty");
    check_not_behind(stored_position());
  }

  std::unique_ptr<Connection> connect(Access access) override {
    auto connection = connect_sqlite(file_, access);
    // A commit whose sync failed can be in the log as the kernel has it, and not as the disk has it. Later commits
    // would be lost behind that hole in a power cut, so they start a new log.
    if (access == Access::write) connection->run("PRAGMA wal_checkpoint(TRUNCATE)");
    return connection;
  }
  bool shared() const override { return false; }
  std::string name() const override { return file_.string(); }

  // Not synced: the mark may trail the ledger, but never leads it.
  void committed(std::int64_t position) override {
    const std::string text = fmt::format("{:019}", position);
    std::ignore = pwrite(mark_.descriptor(), text.data(), text.size(), 0);
  }

 private:
  Error unusable(std::string_view why) const { return Error(fmt::format("cannot use the ledger {}: {}", name(), why)); }

  std::int64_t stored_position() const {
    try {
      const auto connection = connect_sqlite(file_, Access::read);
      check_schema_version(*connection);
      return ask_integer(*connection, "SELECT position FROM meta");
    } catch (const Error& fault) {
      throw unusable(fault.what());
    }
  }

  // SQLite takes a lost or damaged log for a shorter history, which would put sold units back on sale.
  void check_not_behind(std::int64_t position) const {
    const std::int64_t reached = parse_integer(read_file(mark_file_)).value_or(0);
    if (position >= reached) return;
    throw unusable(
        fmt::format("it has {} commits but once had {}, so it or its -wal file is damaged, missing or an older copy. "
                    "To go on without the lost commits, delete {}",
                    position, reached, mark_file_.string()));
  }

  fs::path file_;
  fs::path mark_file_;
  File mark_;
};

}  // namespace

std::unique_ptr<Database> open_sqlite(const fs::path& folder) { return std::make_unique<SqliteDatabase>(folder); }

}  // namespace seckill::sql
