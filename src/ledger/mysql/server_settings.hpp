#pragma once

#include "ledger/mysql/session.hpp"

namespace seckill::sql {

// Throws, naming the setting, unless the server takes this session's writes and syncs its commits.
void check_server(MysqlSession& session);

}  // namespace seckill::sql
