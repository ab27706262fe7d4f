#include "ledger/migrations/upgrade.hpp"

#include "base/log.hpp"
#include "base/time.hpp"
#include "ledger/migrations/migration.hpp"

namespace seckill::sql {
namespace {

void transact(Connection& connection, const std::function<void()>& work) {
  Scope scope(connection, Access::write);
  check_writable(connection);
  work();
  scope.commit();
}

void apply(Connection& connection, const Migration& migration) {
  transact(connection, [&] { shut_out_older_releases(connection, migration.to); });
  for (const MigrationStep& step : migration.steps) {
    log::info("format {}: {}", migration.to.version, step.does);
    for (std::optional<std::int64_t> next = 0; next;) {
      transact(connection, [&] { next = step.run(connection, *next); });
    }
  }
  transact(connection, [&] { set_format(connection, migration.to); });
}

}  // namespace

void upgrade(Connection& connection, const Dialect& dialect) {
  check_writable(connection);
  const std::int64_t from = read_format(connection).version;
  if (from >= current_format.version) return;
  const auto began = Stopwatch::now();
  log::info("upgrading the ledger from format {} to {}; older releases can no longer use it", from,
            current_format.version);
  create_missing_tables(connection, dialect);
  for (const Migration& migration : {to_format_2()}) {
    if (migration.to.version > from) apply(connection, migration);
  }
  log::info("upgraded the ledger to format {} in {:.1f} s", current_format.version, (Stopwatch::now() - began) / 1.0s);
}

}  // namespace seckill::sql
