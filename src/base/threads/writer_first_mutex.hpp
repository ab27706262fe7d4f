#pragma once

#include <pthread.h>

namespace seckill {

// A shared mutex whose writer goes ahead of new readers. With std::shared_mutex, many readers can starve the writer.
// A thread must not take it twice.
class WriterFirstMutex {
 public:
  void lock() { pthread_rwlock_wrlock(&lock_); }
  void unlock() { pthread_rwlock_unlock(&lock_); }
  void lock_shared() { pthread_rwlock_rdlock(&lock_); }
  void unlock_shared() { unlock(); }

 private:
  pthread_rwlock_t lock_ = PTHREAD_RWLOCK_WRITER_NONRECURSIVE_INITIALIZER_NP;
};

}  // namespace seckill
