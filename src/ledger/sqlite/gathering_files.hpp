// SQLite writes a file one page at a time, and a log frame in two calls. Joining neighbours into one write takes a
// third of the processor time, and halves the wait for the sync.
#pragma once

struct sqlite3;

namespace seckill::sql {

// The name of a VFS over the default one. It holds writes to a database and its log back until that file is next read,
// sized or synced. So it is only for a connection whose every commit and checkpoint ends in a sync.
const char* gathering_vfs();

// While set, a write to the database file fails with SQLITE_BUSY.
void refuse_database_writes(sqlite3* connection, bool refuse);

// Call it after a rollback or a failed checkpoint. The lock is gone by then, and another process may write those
// places.
void drop_held_writes(sqlite3* connection);

}  // namespace seckill::sql
