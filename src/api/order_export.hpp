#pragma once

#include "http/message.hpp"
#include "service/stores.hpp"

namespace seckill::api {

// A session's orders as CSV for a spreadsheet, a row for each line, read page by page as the client takes them.
Result<http::Response> export_orders(Stores& stores, const Catalog& catalog, SessionId session);

}  // namespace seckill::api
