// The server on a clock that tests move: SECKILL_TEST_CLOCK names a file of one int64, the milliseconds to add.
#include <fcntl.h>
#include <sys/mman.h>

#include "base/files.hpp"
#include "base/invariant.hpp"
#include "cli/commands.hpp"

namespace {

class MovableClock final : public seckill::Clock {
 public:
  explicit MovableClock(const char* path) {
    void* mapped = mmap(nullptr, sizeof *shift_, PROT_READ, MAP_SHARED, seckill::File(path, O_RDONLY).descriptor(), 0);
    INVARIANT(mapped != MAP_FAILED);
    shift_ = static_cast<const std::atomic<std::int64_t>*>(mapped);
  }

  seckill::Instant now() const override { return Clock::now() + seckill::Duration(shift_->load()); }

 private:
  const std::atomic<std::int64_t>* shift_;
};

}  // namespace

int main(int argc, char** argv) {
  const char* path = std::getenv("SECKILL_TEST_CLOCK");
  INVARIANT(path != nullptr);
  MovableClock clock(path);
  return seckill::cli::run(argc, argv, clock);
}
