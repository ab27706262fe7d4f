#pragma once

#include "sale/state/staged_book.hpp"
#include "sale/values/problem.hpp"

namespace seckill {

// Makes a draft of the session, with its products at their first stock, for each date (YYYY-MM-DD), at the same local
// times in its activity's zone. The session's pause is not copied. All dates or none. Large copies get their
// products in steps.
Result<std::vector<SessionId>> copy_session(StagedBook& staged, const Session& session,
                                            std::span<const std::string> dates, IdSource& ids);

}  // namespace seckill
