#pragma once

#include "sale/entry/waiting_room.hpp"
#include "service/stores.hpp"

namespace seckill {

// Never gives `Undecided`. A place is on disk before it is told, and one who only waits is told by the calling thread.
// `done` runs on any thread and must be brief.
void enter_session(Stores& stores, SessionId session, std::string buyer, Callback<Result<Standing>> done);

}  // namespace seckill
