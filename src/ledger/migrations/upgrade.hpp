#pragma once

#include "ledger/format.hpp"
#include "ledger/tables/schema.hpp"

namespace seckill::sql {

// Brings an older ledger to this release's format, and logs each step. It can be interrupted anywhere: older releases
// are then shut out or the ledger is as they left it, and calling again completes it.
// Throws if the ledger is too new for this release to write.
void upgrade(Connection& connection, const Dialect& dialect);

}  // namespace seckill::sql
