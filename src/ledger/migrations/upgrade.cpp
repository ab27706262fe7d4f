#include "ledger/migrations/upgrade.hpp"

#include "base/log.hpp"
#include "base/time/time.hpp"
#include "ledger/migrations/migration.hpp"

namespace seckill::sql {
namespace {

void transact(Connection& connection, const std::function<void()>& work) {
  Scope scope(connection, Access::write);
  check_writable(connection);
  work();
  scope.commit();
}

// Does nothing if an earlier start, or another node, has begun it.
void begin(Connection& connection, const Migration& migration) {
  if (read_format(connection).oldest_writer >= migration.to.oldest_writer) return;
  for (const std::string_view table : migration.new_tables) connection.run(fmt::format("DELETE FROM {}", table));
  shut_out_older_releases(connection, migration.to);
}

void apply(Connection& connection, const Migration& migration) {
  transact(connection, [&] { begin(connection, migration); });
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
  const std::chrono::duration<double> took = Stopwatch::now() - began;
  log::info("upgraded the ledger to format {} in {:.1f} s", current_format.version, took.count());
}

}  // namespace seckill::sql
