#pragma once

#include <source_location>

namespace seckill {

[[noreturn]] void invariant_failed(const char* condition, std::source_location where = std::source_location::current());

}  // namespace seckill

// Checked in release builds too: stopping is better than selling from a wrong count.
#define INVARIANT(condition) ((condition) ? void() : ::seckill::invariant_failed(#condition))
