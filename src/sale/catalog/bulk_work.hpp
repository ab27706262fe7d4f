// Work on a session that is too large for one commit. The commit that asks for it marks the session, and steps finish
// it, also after a restart. Each step needs a commit of its own.
#pragma once

#include "sale/state/staged_book.hpp"

namespace seckill {

// A step shares the writer with buyers, so it is kept to tens of milliseconds.
constexpr std::size_t products_per_step = 2000;
constexpr std::size_t releases_per_step = 1000;

// Releases `held`, the next of a cancelled session's held orders, and saves the session. Fewer than a step's worth are
// the last.
void release_some(StagedBook& staged, Session session, std::vector<Order> held);

// Saves a copy, with its source's next products at their first stock.
void copy_some(StagedBook& staged, Session copy, IdSource& ids);

// Removes some of the session's products. With the last goes the session, and returns true.
bool remove_some(StagedBook& staged, const Session& session);

}  // namespace seckill
