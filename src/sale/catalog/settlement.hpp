#pragma once

#include "sale/state/staged_book.hpp"
#include "sale/values/problem.hpp"

namespace seckill {

// Removes the available units from a finished session's stock, and reports them to the shop. Each unit is reported
// once: settling again does nothing, unless a restocking refund has made more available.
Result<> settle(StagedBook& staged, Session session);

}  // namespace seckill
