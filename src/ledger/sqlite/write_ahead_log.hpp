#pragma once

#include "base/health.hpp"

struct sqlite3;

namespace seckill::sql {

// Maintains the writing connection's log. Call it between transactions. It never waits for a reader.
class WriteAheadLog {
 public:
  // Turns off SQLite's automatic checkpoints, which run inside COMMIT and would delay the responses.
  explicit WriteAheadLog(sqlite3* connection);
  WriteAheadLog(const WriteAheadLog&) = delete;
  WriteAheadLog& operator=(const WriteAheadLog&) = delete;

  // Rewrites and syncs the whole log. After a failed sync, a commit can be in the kernel's cache but not on the disk. A
  // power cut would then also lose the commits after it.
  void rewrite_and_sync();

  // A checkpoint copies all of the log or none. If it fails, the log keeps its pages for the next one.
  void checkpoint_if_due();

  // Checkpoints and truncates the log. Returns whether it is now empty.
  bool truncate();

 private:
  bool checkpoint(int mode);

  sqlite3* connection_;
  int pages_ = 0;
  int retry_at_pages_ = 0;
  Health health_{"ledger's checkpointing"};
};

}  // namespace seckill::sql
