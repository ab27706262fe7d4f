#include "ledger/sqlite/folder.hpp"

#include <fmt/core.h>
#include <sys/file.h>

#include "ledger/sql.hpp"

namespace seckill::sql {

namespace fs = std::filesystem;

fs::path existing_ledger_file(const fs::path& folder) {
  if (fs::exists(ledger_file(folder))) return ledger_file(folder);
  throw Error(fmt::format("there is no ledger in {}: name its folder with --data", folder.string()));
}

File hold_folder(const fs::path& folder) {
  create_private_folder(folder);
  File mark = File::create_private(mark_file(folder));
  if (flock(mark.descriptor(), LOCK_EX | LOCK_NB) != 0)
    throw Error(fmt::format("another server is using {}", folder.string()));
  return mark;
}

void build_database_file(const fs::path& file, const std::function<void(const fs::path&)>& fill) {
  const fs::path unfinished = fs::path(file) += ".unfinished";
  const auto clear = [&] {
    for (const char* suffix : {"", "-wal", "-shm", "-journal"}) fs::remove(fs::path(unfinished) += suffix);
  };
  clear();
  File::create_private(unfinished);
  try {
    fill(unfinished);
  } catch (const std::exception&) {
    clear();
    throw;
  }
  rename_durably(unfinished, file);
}

}  // namespace seckill::sql
