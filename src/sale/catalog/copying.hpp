#pragma once

#include "sale/state/staged_book.hpp"
#include "sale/values/problem.hpp"

namespace seckill {

// Makes a draft copy of the session for each date (YYYY-MM-DD), at the same local times in the activity's zone.
// Products get the stock that they had before any settlement. The session's pause is not copied. If one date is
// refused, no copy is made. Large copies get their products in later steps.
Result<std::vector<SessionId>> copy_session(StagedBook& staged, const Session& session,
                                            std::span<const std::string> dates, IdSource& ids);

}  // namespace seckill
