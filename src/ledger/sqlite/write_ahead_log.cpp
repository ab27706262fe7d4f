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

void WriteAheadLog::rewrite_and_sync() {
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
  if (pages_ >= std::max(pages_per_checkpoint, retry_at_pages_)) checkpoint(SQLITE_CHECKPOINT_FULL);
}

bool WriteAheadLog::truncate() { return checkpoint(SQLITE_CHECKPOINT_TRUNCATE); }

// In these modes SQLite copies the whole log and syncs, unless the busy handler declines to wait for a reader. It would
// then copy a part and count it as done without a sync. If a later sync failed, that part would be lost. So the busy
// handler also blocks all writes to the database file.
bool WriteAheadLog::checkpoint(int mode) {
  const auto copy_nothing = [](void* connection, int) {
    refuse_database_writes(static_cast<sqlite3*>(connection), true);
    return 0;
  };
  sqlite3_busy_handler(connection_, copy_nothing, connection_);
  const int result = sqlite3_wal_checkpoint_v2(connection_, "main", mode, nullptr, nullptr);
  sqlite3_busy_timeout(connection_, busy_timeout_milliseconds);
  refuse_database_writes(connection_, false);
  drop_held_writes(connection_);

  // Each attempt reads the log's whole index, so attempts get rarer as the log grows during a long read.
  retry_at_pages_ = result == SQLITE_OK ? 0 : pages_ + pages_ / 8;
  if (result == SQLITE_OK) {
    pages_ = 0;
    health_.succeeded();
  } else if (result != SQLITE_BUSY) {
    health_.failed(Error(sqlite3_errstr(result)));
  }
  return result == SQLITE_OK;
}

}  // namespace seckill::sql
