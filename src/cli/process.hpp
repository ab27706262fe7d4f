#pragma once

#include <csignal>
#include <cstddef>

namespace seckill::cli {

// Raises the limit on open descriptors as far as it goes, and returns it.
std::size_t claim_descriptors();

// Keeps SIGINT, SIGTERM and SIGHUP for sigwait. Threads inherit that, so call it before any is started.
sigset_t hold_stop_signals();

}  // namespace seckill::cli
