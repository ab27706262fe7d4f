#pragma once

#include <list>

#include "service/checkout/attempt.hpp"
#include "service/checkout/gate_sync.hpp"

namespace seckill {

// The claims that the gate has admitted and the ledger has yet to decide, with the requests that wait for them.
// For the checkout thread, `home`, alone.
class Flights {
 public:
  // `landed` is called after each batch of verdicts.
  Flights(Stores& stores, GateKeeper& gate, Worker& home, std::function<void()> landed)
      : stores_(stores), gate_(gate), home_(home), landed_(std::move(landed)) {}

  // `attempts` goes with `claims` one for one, or is empty.
  void launch(std::vector<Claim> claims, Attempts attempts);

  // Submits the claims that have been pending so long that the node which admitted them may be gone.
  void take_over(std::span<const Claim> pending);

  // Answers `queued` to those whose time is up.
  void answer_overdue(Stopwatch::time_point now);

 private:
  struct Flight {
    std::vector<Claim> claims;
    Attempts attempts;
  };

  void land(Flight& flight, const std::vector<Verdict>& verdicts, const Changes& changes);
  bool may_win(const Claim& claim) const;
  void answer_queued(Attempt& attempt, const Claim& claim);

  Stores& stores_;
  GateKeeper& gate_;
  Worker& home_;
  std::function<void()> landed_;
  std::list<std::shared_ptr<Flight>> flights_;
};

}  // namespace seckill
