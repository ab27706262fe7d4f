#pragma once

#include "service/stores.hpp"

namespace seckill {

// Read-only access to this node's book and clock. Any thread may call.
// A `look` runs under the book's read lock. It must be brief, and must keep no reference into the book.
class BookReader {
 public:
  explicit BookReader(Stores& stores) : stores_(stores) {}

  Instant now() const { return stores_.clock.now(); }
  // The time, together with any recent jump of the clock.
  ClockReading read_clock() const { return stores_.ledger.read_clock(); }

  // Returns `look(book)` at once. The book may lack the latest commits of other nodes.
  template <class Look>
  auto read(Look&& look) const {
    return stores_.ledger.read(std::forward<Look>(look));
  }

  // Runs `look` once the book shows every commit that ended before this call, on any node. Gives `busy` if it cannot.
  template <class T>
  void read_current(std::move_only_function<Result<T>(const Book&)> look, Callback<Result<T>> done) const {
    stores_.read_current<T>(std::move(look), std::move(done));
  }

  // Calls back with true once the book is current in that sense, or with false if that cannot be known.
  void when_current(Callback<bool> done) const { stores_.writer.after_catch_up(std::move(done)); }

  // Passes every change to `follower`, as `Ledger::follow` describes. Call it before the node starts.
  template <class Follower>
  void follow(Follower follower) {
    stores_.ledger.follow(std::move(follower));
  }

 private:
  Stores& stores_;
};

}  // namespace seckill
