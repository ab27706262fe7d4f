#include "ledger/sqlite/backup.hpp"

#include <fmt/core.h>

#include "ledger/migrations/upgrade.hpp"
#include "ledger/recount.hpp"
#include "ledger/sqlite/connection.hpp"
#include "ledger/sqlite/dialect.hpp"
#include "ledger/sqlite/folder.hpp"

namespace seckill::sql {
namespace {

namespace fs = std::filesystem;

void copy_database(const fs::path& from, const fs::path& to) {
  const auto source = connect_sqlite(from, Access::read);
  check_readable(*source);
  source->run("VACUUM INTO CAST(? AS TEXT)", {fs::absolute(to).native()});
}

}  // namespace

void back_up(const fs::path& folder, const fs::path& file) {
  const fs::path ledger = existing_ledger_file(folder);
  if (fs::exists(file)) throw Error(fmt::format("{} exists, and is never overwritten", file.string()));
  if (const fs::path parent = fs::absolute(file).parent_path(); !fs::is_directory(parent)) {
    throw Error(fmt::format("there is no folder {}: make it first", parent.string()));
  }
  build_database_file(file, [&](const fs::path& unfinished) { copy_database(ledger, unfinished); });
}

void restore(const fs::path& file, const fs::path& folder) {
  const File mark = lock_folder(folder);
  const fs::path ledger = ledger_file(folder);
  for (const fs::path& present : {ledger, fs::path(ledger) += "-wal"}) {
    if (fs::exists(present))
      throw Error(fmt::format("{} exists, and is never overwritten: move it away first", present.string()));
  }
  try {
    build_database_file(ledger, [&](const fs::path& unfinished) {
      copy_database(file, unfinished);
      const auto restored = connect_sqlite(unfinished, Access::write);
      upgrade(*restored, sqlite_dialect);
      if (const auto problems = recount(*restored, std::nullopt, {}); !problems.empty()) throw Error(problems.front());
      restored->run("UPDATE meta SET selling = 0");
      renew_ledger_id(*restored);
      restored->run("PRAGMA journal_mode = WAL");
      fs::resize_file(mark_file(folder), 0);
    });
  } catch (const std::exception& fault) {
    throw Error(fmt::format("cannot restore {}: {}", file.string(), fault.what()));
  }
}

}  // namespace seckill::sql
