// Takes the steps of sale/catalog/bulk_work.hpp. A request that waits for them takes them, and so does every
// housekeeper.
#pragma once

#include "service/stores.hpp"

namespace seckill {

// Saves a cancelled session, and releases the next of its orders.
void release_next_orders(Transaction& transaction, Session session);

// One step for a session that has bulk work.
void do_bulk_step(Transaction& transaction, const Session& session, IdSource& ids);

// Calls back once no session for which `is_wanted` is true has any.
void finish_bulk_work(Stores& stores, std::function<bool(const Session&)> is_wanted, Callback<Result<>> done);

}  // namespace seckill
