#pragma once

namespace seckill::cli {

// Has these faults logged, on whichever thread they happen. Call it before any other thread is started.
// - Out of memory: the process exits with status 1.
// - An exception that nothing catches: it aborts.
// - A file at the size limit of `ulimit -f`: the write fails as on a full disk, and the process goes on.
void install_last_resort_handlers();

}  // namespace seckill::cli
