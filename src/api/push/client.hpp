#pragma once

#include "api/routing/guard.hpp"
#include "http/websocket.hpp"

namespace seckill::api::push {

class Hub;

// Speaks the protocol with one client, who has asked for this app and protocol version.
std::unique_ptr<http::WebSocketListener> make_client(Hub& hub, const Guard& guard, std::string_view app,
                                                     std::string_view protocol);

}  // namespace seckill::api::push
