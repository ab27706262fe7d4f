#pragma once

#include <memory>
#include <string>

namespace seckill::fuzzing {

constexpr std::size_t max_body_bytes = 2048;

// `seckill serve` on a scratch ledger, with the sample sale and one order of alice's. It is audited as it ends.
class ScratchServer {
 public:
  ScratchServer();
  ~ScratchServer();

  // Writes out what a fuzzer cannot guess: $BUYER, $SHOP and $ADMIN as credentials, and $ACTIVITY, $SESSION, $NEXT,
  // $PRODUCT and $ORDER as ids.
  std::string fill_in(std::string text) const;

  // All that comes back on a connection that sends these bytes and no more. It reaches the private routes if they
  // name one.
  std::string exchange(std::string_view bytes);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace seckill::fuzzing
