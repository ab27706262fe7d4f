#include "cli/back_end.hpp"

#include <fmt/core.h>

#include "gate/memory/memory_gate.hpp"
#include "gate/redis/redis_gate.hpp"
#include "ledger/copy.hpp"
#include "ledger/mysql/database.hpp"
#include "ledger/sqlite/database.hpp"
#include "ledger/sqlite/folder.hpp"

namespace seckill::cli {
namespace {

template <class Open>
auto open_store(const Settings& settings, const std::string& key, Open open) {
  return blame(variable_for(key), [&] { return open(settings.secrets.at(key)); });
}

std::unique_ptr<sql::Database> open_mysql(const Settings& settings, Clock& clock) {
  return open_store(settings, "mysql", [&](const std::string& url) { return sql::open_mysql(url, clock); });
}

}  // namespace

BackEnd::BackEnd(const Settings& settings, Clock& clock) {
  if (settings.secrets.contains("redis") != settings.secrets.contains("mysql")) {
    throw std::runtime_error("SECKILL_REDIS and SECKILL_MYSQL must be given together");
  }
  gate = settings.many_nodes() ? open_store(settings, "redis", make_redis_gate) : make_memory_gate();
  database = settings.many_nodes() ? open_mysql(settings, clock) : sql::open_sqlite(settings.data);
}

void migrate(const Settings& settings, Clock& clock) {
  if (!settings.many_nodes()) throw std::runtime_error("set SECKILL_MYSQL to the database to copy into");
  sql::existing_ledger_file(settings.data);
  const auto from = sql::open_sqlite(settings.data);
  const auto to = open_mysql(settings, clock);
  const std::int64_t orders = copy_ledger(*from, *to);
  fmt::print(
      "Copied {} with its {} orders into {}.\n"
      "Give every node the secrets that this server had, and do not serve from the old ledger again.\n",
      from->name(), orders, to->name());
}

}  // namespace seckill::cli
