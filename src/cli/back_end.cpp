#include "cli/back_end.hpp"

#include <fmt/core.h>

#include "gate/memory/memory_gate.hpp"
#include "gate/redis/redis_gate.hpp"
#include "ledger/mysql/database.hpp"
#include "ledger/mysql/probe.hpp"
#include "ledger/sqlite/database.hpp"

namespace seckill::cli {
namespace {

template <class Open>
auto open_store(const Settings& settings, const std::string& key, Open open) {
  return naming_setting(variable_for(key), [&] { return open(settings.secrets.at(key)); });
}

}  // namespace

std::unique_ptr<sql::Database> open_mysql(const Settings& settings, Clock& clock) {
  return open_store(settings, "mysql", [&](const std::string& url) {
    sql::MysqlPeer peer{sql::MysqlAddress(url), clock};
    try {
      sql::probe_server(peer);
    } catch (const sql::Error& fault) {
      throw sql::Error(fmt::format("cannot use the ledger {}: {}", peer.address.name(), fault.what()));
    }
    return sql::open_mysql(url, clock);
  });
}

BackEnd::BackEnd(const Settings& settings, Clock& clock) {
  if (settings.secrets.contains("redis") != settings.secrets.contains("mysql")) {
    throw std::runtime_error("SECKILL_REDIS and SECKILL_MYSQL must be given together");
  }
  gate = settings.many_nodes() ? open_store(settings, "redis", make_redis_gate) : make_memory_gate();
  database = settings.many_nodes() ? open_mysql(settings, clock) : sql::open_sqlite(settings.data);
}

}  // namespace seckill::cli
