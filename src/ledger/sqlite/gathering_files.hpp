// SQLite writes a file one page at a time, and a log frame in two calls. Combining adjacent writes into one takes a
// third of the processor time, and halves the wait for the sync.
#pragma once

struct sqlite3;

namespace seckill::sql {

// The name of a VFS that wraps the default one. It buffers writes to a database and its log until that file is next
// read, sized or synced. Use it only for a connection whose every commit and checkpoint ends in a sync.
const char* gathering_vfs();

// While set, a write to the database file fails with SQLITE_BUSY.
void refuse_database_writes(sqlite3* connection, bool refuse);

// Discards the buffered writes. Call it after a rollback or a failed checkpoint: the lock is released by then, and
// another process may write to the same offsets.
void drop_held_writes(sqlite3* connection);

}  // namespace seckill::sql
