// SQLite writes a file one page at a time, and a log frame in two calls. Joining neighbours into one write takes a
// quarter of the processor time, and halves the wait for the sync.
#pragma once

struct sqlite3;

namespace seckill::sql {

// The name of a VFS over the default one. It holds writes to the log back until the file is next read, sized or synced,
// so it is only for a connection that syncs every commit.
const char* gathering_vfs();

// Does the same for the database file. Others may read what a checkpoint has written as soon as it ends, so this is
// only for one that ends in a sync.
void gather_database_writes(sqlite3* connection, bool gather);

}  // namespace seckill::sql
