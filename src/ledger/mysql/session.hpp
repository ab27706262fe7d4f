#pragma once

#include "ledger/mysql/address.hpp"
#include "ledger/sql.hpp"

struct st_mysql;  // NOLINT(readability-identifier-naming)

namespace seckill::sql {

// One connection to the server, for as long as it lasts: it never reconnects by itself.
class MysqlSession {
 public:
  MysqlSession(const MysqlAddress& address, unsigned read_timeout_seconds);

  // Returns how many rows were matched.
  std::int64_t send(std::string_view statement, const RowVisitor& visit = {});
  std::int64_t ask_integer(std::string_view statement);

  void append_literal(std::string& statement, const Value& value) const;

 private:
  [[noreturn]] void fail() const;

  std::unique_ptr<st_mysql, void (*)(st_mysql*)> mysql_;
};

}  // namespace seckill::sql
