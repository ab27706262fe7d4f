#pragma once

#include "sale/state/staged_book.hpp"
#include "sale/values/problem.hpp"

namespace seckill {

// Takes what is available out of a finished session's stock, for the shop to take back. Each unit is reported once:
// settling again does nothing, unless a restocking refund has made more available.
Result<> settle(StagedBook& staged, Session session);

}  // namespace seckill
