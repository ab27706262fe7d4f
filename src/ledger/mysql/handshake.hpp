#pragma once

#include "ledger/mysql/address.hpp"
#include "ledger/sql.hpp"

struct st_mysql;  // NOLINT(readability-identifier-naming)

namespace seckill::sql {

// The server was reached, and this side gave up before logging in. MySQL counts these, and blocks a host after 100 in
// a row. It does not count a refused connection or a wrong password.
struct AbandonedHandshake : Error {
  using Error::Error;
};

// Connects and logs in. With TLS, no credential is sent until the server's certificate is verified. Throws an Error
// that says what to try next.
void handshake(st_mysql* mysql, const MysqlAddress& address);

}  // namespace seckill::sql
