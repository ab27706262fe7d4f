// Releases a reserved order whose buyer has disconnected. The order lists the nodes that the buyer is connected to, so
// the buyer may leave one node and return to another. A node that crashes stays in the list, so a crash releases
// nothing.
#pragma once

#include "sale/state/staged_book.hpp"

namespace seckill {

enum class ListenerState {
  here,
  gone,
  // The node closed the connection itself. This starts no countdown.
  unknown,
};

bool released_on_disconnect(const Catalog& catalog, const Holding& holding);

// Returns when to call `release_if_disconnected`, if the buyer is now connected to no node.
std::optional<Instant> note_listener(StagedBook& staged, Order order, std::int64_t node, ListenerState state);

// Returns when to call again if the release is not due yet, for example after a clock jump.
std::optional<Instant> release_if_disconnected(StagedBook& staged, const Order& order);

}  // namespace seckill
