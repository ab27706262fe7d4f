#include "cli/last_resort.hpp"

#include <fmt/compile.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <chrono>
#include <csignal>
#include <new>

#include "base/text.hpp"

#ifdef SECKILL_MIMALLOC
#include <mimalloc.h>
#endif

namespace seckill::cli {
namespace {

using namespace std::chrono_literals;

// Writes a line in the log's format. It takes no memory from the heap and no lock, so a signal handler may call it.
void log_directly(std::string_view message, std::string_view cause = {}) {
  const auto now = std::chrono::floor<std::chrono::milliseconds>(std::chrono::system_clock::now());
  const auto midnight = std::chrono::floor<std::chrono::days>(now);
  const std::chrono::year_month_day date(midnight);
  const std::chrono::hh_mm_ss time(now - midnight);
  std::array<char, 1024> line;
  // Compiled, because Clang cannot link to the `format_to_n` in a libfmt that GCC built.
  const auto format = FMT_COMPILE("{}-{:02}-{:02}T{:02}:{:02}:{:02}.{:03}Z error {}{}");
  char* end =
      fmt::format_to_n(line.data(), line.size() - 1, format, static_cast<int>(date.year()),
                       static_cast<unsigned>(date.month()), static_cast<unsigned>(date.day()), time.hours().count(),
                       time.minutes().count(), time.seconds().count(), time.subseconds().count(), message, cause)
          .out;
  std::replace_if(line.data(), end, is_control, ' ');
  *end++ = '\n';
  std::ignore = write(STDERR_FILENO, line.data(), end - line.data());
}

// Exits, because continuing could leave a change half made in memory. Everything that was acknowledged is in the
// ledger.
[[noreturn]] void on_out_of_memory() {
  static std::atomic_flag reported;
  // The first thread to get here ends the process.
  while (reported.test_and_set()) pause();
  log_directly("out of memory, so stopping now: give the process more memory");
  std::_Exit(1);
}

[[noreturn]] void on_terminate() {
  constexpr std::string_view message = "stopping now after a fault that nothing handled: ";
  try {
    if (const std::exception_ptr fault = std::current_exception()) std::rethrow_exception(fault);
    log_directly(message, "std::terminate was called");
  } catch (const std::exception& fault) {
    log_directly(message, fault.what());
  } catch (...) {
    log_directly(message, "an exception of an unknown type");
  }
  std::abort();
}

// SQLite reports this failure only as an I/O error, so the cause is logged here. It is logged at most once a minute,
// because the write is retried often, and the log itself may be the file at the limit.
void on_file_too_large(int) {
  using Time = std::chrono::steady_clock::time_point;
  static constinit std::atomic<Time> quiet_until{Time::min()};
  const Time now = std::chrono::steady_clock::now();
  if (now < quiet_until.load()) return;
  quiet_until = now + 1min;
  const int interrupted_errno = errno;
  log_directly("a file has reached this process's file size limit: raise `ulimit -f`, or LimitFSIZE under systemd");
  errno = interrupted_errno;
}

}  // namespace

void install_last_resort_handlers() {
  std::set_terminate(on_terminate);
  std::set_new_handler(on_out_of_memory);
#ifdef SECKILL_MIMALLOC
  // When mimalloc is built as C, its `new` aborts without calling the handler above.
  mi_register_error(
      [](int error, void*) {
        if (error == ENOMEM) on_out_of_memory();
      },
      nullptr);
#endif
  std::ignore = std::signal(SIGXFSZ, on_file_too_large);
}

}  // namespace seckill::cli
