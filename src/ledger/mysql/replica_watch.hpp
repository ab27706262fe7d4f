#pragma once

#include <atomic>

#include "base/threads/worker.hpp"
#include "ledger/mysql/semi_sync.hpp"

namespace seckill::sql {

// Logs when semi-synchronous replication loses or regains its replica. It has its own thread and connection, because
// the writer may be blocked in a commit when the replica is lost.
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
  void check_replication();

  std::unique_ptr<Connection> connection_;
  std::atomic<SemiSync::State> state_{SemiSync::State::replicated};
  // Makes the worker's last round skip the query, which would delay shutdown if the server is down.
  std::atomic<bool> stopping_{false};
  Worker worker_;
};

}  // namespace seckill::sql
