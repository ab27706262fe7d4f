#pragma once

#include <atomic>

#include "base/threads/worker.hpp"
#include "ledger/mysql/semi_sync.hpp"

namespace seckill::sql {

// Logs when semi-synchronous replication loses or regains its replica. It has a thread and a connection of its own,
// because that is when the writer may be stuck in a commit.
class ReplicaWatch {
 public:
  ReplicaWatch() = default;
  ReplicaWatch(const ReplicaWatch&) = delete;
  ReplicaWatch& operator=(const ReplicaWatch&) = delete;
  ~ReplicaWatch() { stopping_ = true; }

  // The database must be MySQL, with its connection for writing already made.
  void start(Database& database);

  // False until started. For any thread.
  bool replica_lost() const { return state_ != SemiSync::State::replicated; }

 private:
  void look();

  std::unique_ptr<Connection> connection_;
  std::atomic<SemiSync::State> state_{SemiSync::State::replicated};
  // Spares the worker's last round a look, which a server that is down would hold up.
  std::atomic<bool> stopping_{false};
  Worker worker_;
};

}  // namespace seckill::sql
