#include "ledger/sqlite/write_ahead_log.hpp"

#include <sqlite3.h>

#include <algorithm>
#include <array>

#include "ledger/sqlite/connection.hpp"
#include "ledger/sqlite/gathering_files.hpp"

namespace seckill::sql {
namespace {

// Buyers wait for a checkpoint, so it is kept to a few milliseconds.
constexpr int pages_per_checkpoint = 600;

}  // namespace

WriteAheadLog::WriteAheadLog(sqlite3* connection) : connection_(connection) {
  const auto note_size = [](void* pages, sqlite3*, const char*, int now) {
    *static_cast<int*>(pages) = now;
    return SQLITE_OK;
  };
  sqlite3_wal_hook(connection, note_size, &pages_);
}

void WriteAheadLog::mend() {
  sqlite3_file* log = nullptr;
  sqlite3_file_control(connection_, "main", SQLITE_FCNTL_JOURNAL_POINTER, static_cast<void*>(&log));
  if (!log || !log->pMethods) return;
  sqlite3_int64 size = 0;
  int result = log->pMethods->xFileSize(log, &size);
  std::array<char, 32768> block{};
  for (sqlite3_int64 offset = 0; offset < size && result == SQLITE_OK; offset += std::ssize(block)) {
    const int length = static_cast<int>(std::min<sqlite3_int64>(size - offset, std::ssize(block)));
    result = log->pMethods->xRead(log, block.data(), length, offset);
    if (result == SQLITE_OK) result = log->pMethods->xWrite(log, block.data(), length, offset);
  }
  if (result == SQLITE_OK) result = log->pMethods->xSync(log, SQLITE_SYNC_NORMAL);
  if (result != SQLITE_OK) throw Error(std::string("SQLite: cannot write its log: ") + sqlite3_errstr(result));
}

void WriteAheadLog::checkpoint_if_due() {
  if (pages_ >= pages_per_checkpoint) checkpoint(SQLITE_CHECKPOINT_FULL);
}

bool WriteAheadLog::empty() { return checkpoint(SQLITE_CHECKPOINT_TRUNCATE); }

// In these modes SQLite either copies the whole log and syncs, or first asks the busy handler whether to wait.
bool WriteAheadLog::checkpoint(int mode) {
  const auto copy_only_a_part = [](void* connection, int) {
    gather_database_writes(static_cast<sqlite3*>(connection), false);
    return 0;
  };
  pages_ = 0;
  gather_database_writes(connection_, true);
  sqlite3_busy_handler(connection_, copy_only_a_part, connection_);
  const int result = sqlite3_wal_checkpoint_v2(connection_, "main", mode, nullptr, nullptr);
  sqlite3_busy_timeout(connection_, busy_timeout_milliseconds);
  gather_database_writes(connection_, false);
  return result == SQLITE_OK;
}

}  // namespace seckill::sql
