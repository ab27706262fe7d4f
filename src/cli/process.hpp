#pragma once

#include <csignal>
#include <cstddef>

namespace seckill::cli {

// Raises the limit on open descriptors to its maximum, and returns it.
std::size_t raise_descriptor_limit();

// Blocks SIGINT, SIGTERM and SIGHUP, so that sigwait can receive them. Threads inherit the mask, so call it before any
// is started.
sigset_t hold_stop_signals();

}  // namespace seckill::cli
