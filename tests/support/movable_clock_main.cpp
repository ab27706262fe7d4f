// The server on a clock that tests move: SECKILL_TEST_CLOCK names a file of two int64s, the
// milliseconds to add to the calendar and to the running time.
// With SECKILL_TEST_DIE_AT_SYNC=N, it is killed at its Nth sync of a file.
#include <fcntl.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <csignal>

#include "base/files.hpp"
#include "base/invariant.hpp"
#include "base/text.hpp"
#include "cli/commands.hpp"

namespace {

class MovableClock final : public seckill::Clock {
 public:
  explicit MovableClock(const char* path) {
    void* mapped =
        mmap(nullptr, 2 * sizeof *shifts_, PROT_READ, MAP_SHARED, seckill::File(path, O_RDONLY).descriptor(), 0);
    INVARIANT(mapped != MAP_FAILED);
    shifts_ = static_cast<const std::atomic<std::int64_t>*>(mapped);
  }

  seckill::Instant now() const override { return Clock::now() + seckill::Duration(shifts_[0].load()); }
  seckill::Duration running() const override { return Clock::running() + seckill::Duration(shifts_[1].load()); }

 private:
  const std::atomic<std::int64_t>* shifts_;
};

int sync_or_die(long call, int descriptor) {
  static const char* const last = std::getenv("SECKILL_TEST_DIE_AT_SYNC");
  static std::atomic<std::int64_t> syncs = 0;
  if (last && ++syncs == seckill::parse_integer(last)) kill(getpid(), SIGKILL);
  return static_cast<int>(syscall(call, descriptor));
}

}  // namespace

// These take the place of the C library's, for SQLite too.
extern "C" int fsync(int descriptor) { return sync_or_die(SYS_fsync, descriptor); }
extern "C" int fdatasync(int descriptor) { return sync_or_die(SYS_fdatasync, descriptor); }

int main(int argc, char** argv) {
  const char* path = std::getenv("SECKILL_TEST_CLOCK");
  INVARIANT(path != nullptr);
  MovableClock clock(path);
  return seckill::cli::run(argc, argv, clock);
}
