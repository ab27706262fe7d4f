#include "fuzz/fuzzer.hpp"

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer looks this name up.
extern "C" int LLVMFuzzerTestOneInput(const char* bytes, std::size_t size) {
  seckill::fuzzing::fuzz({bytes, size});
  return 0;
}
