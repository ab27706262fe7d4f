// Work on a session that is too large for one commit. The first commit marks the session. Later steps finish the work,
// even after a restart. Each step needs its own commit.
#pragma once

#include "sale/state/staged_book.hpp"

namespace seckill {

// A step shares the writer with buyers, so it is kept to tens of milliseconds.
constexpr std::size_t products_per_step = 2000;
constexpr std::size_t releases_per_step = 1000;

// Releases `held`, the next batch of a cancelled session's held orders, and saves the session. A batch smaller than
// `releases_per_step` is the last.
void release_some(StagedBook& staged, Session session, std::vector<Order> held);

// Copies the next batch of the source session's products, each with its stock before any settlement, and saves `copy`.
void copy_some(StagedBook& staged, Session copy, IdSource& ids);

// Removes the next batch of the session's products. After the last batch it also removes the session, and returns true.
bool remove_some(StagedBook& staged, const Session& session);

}  // namespace seckill
