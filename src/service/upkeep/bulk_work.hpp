// Runs the steps of sale/catalog/bulk_work.hpp. Both a request that waits for the work and every node's housekeeper run
// them.
#pragma once

#include "service/stores.hpp"

namespace seckill {

// Saves a cancelled session, and releases the next of its orders.
void release_next_orders(Transaction& transaction, Session session);

// One step for a session that has bulk work.
void do_bulk_step(Transaction& transaction, const Session& session, IdSource& ids);

// Runs steps until no session for which `is_wanted` is true has bulk work left, and then calls `done`.
void finish_bulk_work(Stores& stores, std::function<bool(const Session&)> is_wanted, Callback<Result<>> done);

}  // namespace seckill
