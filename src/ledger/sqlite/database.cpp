#include "ledger/sqlite/database.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include "base/log.hpp"
#include "ledger/migrations/upgrade.hpp"
#include "ledger/sqlite/backup.hpp"
#include "ledger/sqlite/connection.hpp"
#include "ledger/sqlite/dialect.hpp"
#include "ledger/sqlite/folder.hpp"

namespace seckill::sql {
namespace {

namespace fs = std::filesystem;

// The file appears whole or not at all, so an empty or partial one is always damage.
void create_ledger(const fs::path& file) {
  build_database_file(file, [](const fs::path& unfinished) {
    const auto connection = connect_sqlite(unfinished, Access::write);
    Scope scope(*connection, Access::write);
    create_missing_tables(*connection, sqlite_dialect);
    start_ledger(*connection);
    scope.commit();
    connection->run("PRAGMA journal_mode = WAL");
  });
}

// Replaces any copy from an earlier attempt, because the older release may have run since. Do not call it once the
// upgrade has begun.
void write_pre_upgrade_copy(const fs::path& folder, std::int64_t version) {
  const fs::path copy = pre_upgrade_copy_file(folder, version);
  log::info("copying the ledger ({} MB) to {} before upgrading it. To go back, restore that with the older release",
            fs::file_size(ledger_file(folder)) / 1'000'000, copy.string());
  try {
    fs::remove(copy);
    back_up(folder, copy);
  } catch (const std::exception& fault) {
    throw Error(
        fmt::format("it was not upgraded, because its copy {} could not be written: {}", copy.string(), fault.what()));
  }
}

void upgrade_if_older(const fs::path& folder) {
  try {
    const Format format = read_format(*connect_sqlite(ledger_file(folder), Access::read));
    check_oldest_writer(format.oldest_writer);
    if (format.version >= current_format.version) return;
    if (!format.is_being_upgraded()) write_pre_upgrade_copy(folder, format.version);
    upgrade(*connect_sqlite(ledger_file(folder), Access::write), sqlite_dialect);
  } catch (const std::exception& fault) {
    throw Error(fmt::format("cannot use the ledger {}: {}", ledger_file(folder).string(), fault.what()));
  }
}

class SqliteDatabase final : public Database {
 public:
  explicit SqliteDatabase(const fs::path& folder) : file_(ledger_file(folder)), mark_(lock_folder(folder)) {
    refuse_if_migrated(folder);
    if (!has_sound_ledger(folder)) create_ledger(file_);
    upgrade_if_older(folder);
  }

  std::unique_ptr<Connection> connect(Access access) override { return connect_sqlite(file_, access); }
  bool shared() const override { return false; }
  std::string name() const override { return file_.string(); }

  // The mark is not synced. It may be behind the ledger, but is never ahead of it.
  void committed(std::int64_t position) override {
    const std::string text = fmt::format("{:019}", position);
    std::ignore = pwrite(mark_.descriptor(), text.data(), text.size(), 0);
  }

  void drop_copies() override {
    for (std::int64_t version = 1; version < current_format.version; ++version) {
      const fs::path copy = pre_upgrade_copy_file(file_.parent_path(), version);
      std::error_code error;
      if (fs::remove(copy, error)) log::info("deleted {}, as it has details that are now erased", copy.string());
      if (error)
        log::warning("cannot delete {}, which has details that are erased: {}", copy.string(), error.message());
    }
  }

 private:
  fs::path file_;
  File mark_;
};

}  // namespace

std::unique_ptr<Database> open_sqlite(const fs::path& folder) { return std::make_unique<SqliteDatabase>(folder); }

}  // namespace seckill::sql
