#pragma once

#include "service/stores.hpp"

namespace seckill {

// A submission that has won or is queued.
struct Placed {
  OrderId id;
  // Null while it is queued. Valid during the callback.
  const Order* order = nullptr;
  // An earlier request with the same key placed it.
  bool is_repeat = false;
};

using PlacedCallback = Callback<const Result<Placed>&>;

// A submission that has not been answered yet.
struct Attempt {
  Submission submission;
  // The buyer would rather hear `queued` than wait for the ledger.
  bool async = false;
  Stopwatch::time_point deadline;
  // Empty once it is answered.
  PlacedCallback done;
  Quota::Slot slot;
  // The book has caught up since the request arrived, so a refusal from the book is final.
  bool book_is_current = false;
  // An earlier request with the same key may be pending. These say whether the gate must be asked about that, and
  // whether it was asked before the catch-up.
  bool must_ask_gate = false;
  bool gate_was_asked = false;
  // That earlier request's claim.
  OrderId queued_as;

  void answer(const Result<Placed>& result) {
    if (done) std::exchange(done, nullptr)(result);
  }
};

using Attempts = std::vector<std::unique_ptr<Attempt>>;

// Answers with the order as it now is on disk. A rejected one is answered with its refusal.
void answer_with_stored(Stores& stores, Attempt& attempt, OrderId id, bool is_repeat);

// Answers a submission to an archived session: with the order that its key won there, or else with `refusal`.
void answer_from_archive(Stores& stores, Attempt& attempt, Problem refusal);

}  // namespace seckill
