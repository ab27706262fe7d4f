#pragma once

#include "base/health.hpp"

struct sqlite3;

namespace seckill::sql {

// The upkeep of the writing connection's log. Call it between transactions. It never waits for a reader.
class WriteAheadLog {
 public:
  // Takes checkpoints out of COMMIT, where SQLite would run them ahead of the answers.
  explicit WriteAheadLog(sqlite3* connection);
  WriteAheadLog(const WriteAheadLog&) = delete;
  WriteAheadLog& operator=(const WriteAheadLog&) = delete;

  // A commit whose sync failed can be in the log as the kernel has it, and not as the disk has it. Later commits would
  // be lost behind that hole in a power cut, so this writes and syncs the log anew.
  void rewrite_and_sync();

  // It copies all of the log or none. If it fails, the log keeps its pages for the next.
  void checkpoint_if_due();

  // Returns whether it is now empty.
  bool empty();

 private:
  bool checkpoint(int mode);

  sqlite3* connection_;
  int pages_ = 0;
  int retry_at_pages_ = 0;
  Health health_{"ledger's checkpointing"};
};

}  // namespace seckill::sql
