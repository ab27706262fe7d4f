#pragma once

#include "base/threads/quota.hpp"
#include "http/loop.hpp"

namespace seckill::http {

// Answers the upgrade request, and serves the socket as a WebSocket from then on.
void start_websocket(Loop& loop, Socket socket, Quota::Slot slot, const Request& request,
                     std::unique_ptr<WebSocketListener> listener);

}  // namespace seckill::http
