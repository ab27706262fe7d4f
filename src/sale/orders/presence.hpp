// Releasing a reserved order whose buyer has gone. The order itself notes which nodes have the buyer listening, so they
// may leave one node and return to another. A node that dies never takes its note back, and so releases nothing.
#pragma once

#include "sale/state/staged_book.hpp"

namespace seckill {

enum class ListenerState {
  here,
  gone,
  // The node sent them away, which starts no countdown.
  unknown,
};

bool released_on_disconnect(const Catalog& catalog, const Holding& holding);

// Returns when to call `release_if_deserted`, if the buyer is now listening nowhere.
std::optional<Instant> note_listener(StagedBook& staged, Order order, std::int64_t node, ListenerState state);

// Returns when to call again, if the buyer's time is not yet up, as after a jump of the clock.
std::optional<Instant> release_if_deserted(StagedBook& staged, const Order& order);

}  // namespace seckill
