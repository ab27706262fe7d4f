#pragma once

#include "api/routes.hpp"
#include "ledger/mysql/replica_watch.hpp"

namespace seckill::api {

// Serves /metrics in Prometheus's format. Nothing is asked of a store that is down.
void add_metrics_route(Router& router, Node& node, const push::Hub& hub, const sql::ReplicaWatch& replica_watch,
                       const http::Server& public_server, const http::Server& private_server);

}  // namespace seckill::api
