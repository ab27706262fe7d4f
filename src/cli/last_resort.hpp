#pragma once

namespace seckill::cli {

// Installs handlers that log these faults, on any thread. Call it before any other thread is started.
// - Out of memory: the process exits with status 1.
// - An uncaught exception: the process aborts.
// - A file at the size limit of `ulimit -f`: the write fails as on a full disk, and the process continues.
void install_last_resort_handlers();

}  // namespace seckill::cli
