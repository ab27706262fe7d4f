#include "ledger/tables/schema.hpp"

#include <fmt/format.h>

#include <array>
#include <regex>

namespace seckill::sql {
namespace {

// A `record` is the whole object, as base/record/record.hpp encodes it. The other columns are what statements filter
// on.
constexpr std::array statements{
    R"(CREATE TABLE meta (id {id}, version BIGINT NOT NULL, ledger_id {name} NOT NULL,
         position BIGINT NOT NULL, last_seq BIGINT NOT NULL, chain BIGINT NOT NULL, starts BIGINT NOT NULL,
         selling BIGINT NOT NULL) {table})",
    R"(CREATE TABLE ledger_format (id {id}, ledger_id {name} NOT NULL, version BIGINT NOT NULL,
         oldest_reader BIGINT NOT NULL) {table})",
    // How long the ledger has been served, by one node or more.
    "CREATE TABLE running_time (id {id}, milliseconds BIGINT NOT NULL) {table}",
    "CREATE TABLE activities (id {id}, record {record} NOT NULL) {table}",
    "CREATE TABLE sessions (id {id}, record {record} NOT NULL) {table}",
    R"(CREATE TABLE products (id {id}, stock BIGINT NOT NULL, held BIGINT NOT NULL, sold BIGINT NOT NULL,
         counters {record} NOT NULL, record {record} NOT NULL,
         CHECK (held >= 0 AND sold >= 0 AND held + sold <= stock)) {table})",
    "CREATE TABLE blocks (buyer {name} NOT NULL PRIMARY KEY, record {record} NOT NULL) {keyed}",
    R"(CREATE TABLE orders (id {id}, session_id BIGINT NOT NULL, status SMALLINT NOT NULL,
         record {record} NOT NULL) {table})",
    // The only one, as each costs every win. A session's orders are its ranges of all statuses together.
    "CREATE INDEX orders_by_status ON orders (status, session_id)",
    // The cancelled sessions that still have orders to release.
    "CREATE TABLE releases (session_id {id}, cancelled_at BIGINT NOT NULL) {table}",
    // Each record has some of a settlement's items.
    R"(CREATE TABLE settlements (session_id BIGINT NOT NULL, number BIGINT NOT NULL, part BIGINT NOT NULL,
         record {record} NOT NULL, PRIMARY KEY (session_id, number, part)) {table})",
    R"(CREATE TABLE tallies (session_id BIGINT NOT NULL, name {name} NOT NULL, amount BIGINT NOT NULL,
         PRIMARY KEY (session_id, name)) {keyed})",
    R"(CREATE TABLE stock_samples (session_id BIGINT NOT NULL, taken_at BIGINT NOT NULL, available BIGINT NOT NULL,
         held BIGINT NOT NULL, sold BIGINT NOT NULL, PRIMARY KEY (session_id, taken_at)) {keyed})",
    R"(CREATE TABLE shop_orders (shop_order_id {name} NOT NULL, order_id BIGINT NOT NULL,
         PRIMARY KEY (shop_order_id, order_id)) {keyed})",
    // Written when a session is archived. Until then the book finds its orders, and buying pays for no such index.
    R"(CREATE TABLE buyer_orders (buyer {name} NOT NULL, order_id BIGINT NOT NULL,
         activity_id BIGINT NOT NULL, request_key BIGINT NOT NULL, PRIMARY KEY (buyer, order_id)) {keyed})",
    // What the book's filter needs of those rows, hundreds to a record, so that a start need not read them.
    "CREATE TABLE archived_keys (last_order_id {id}, record {record} NOT NULL) {table}",
    // `last_seq` is 0 where a record has no event.
    "CREATE TABLE feed (position {id}, last_seq BIGINT NOT NULL, record {record} NOT NULL) {table}",
    "CREATE INDEX feed_by_seq ON feed (last_seq)",
    R"(CREATE TABLE admin_keys (request_key {name} NOT NULL, object_id BIGINT NOT NULL, fingerprint BIGINT NOT NULL,
         PRIMARY KEY (request_key, object_id)) {keyed})",
    "CREATE INDEX admin_keys_by_object ON admin_keys (object_id)",
    "CREATE TABLE admin_log (id {id}, object_id {name} NOT NULL, record {record} NOT NULL) {table}",
    "CREATE INDEX admin_log_by_object ON admin_log (object_id)",
    // A waiting line is the sum of its changes. They go when the session is archived.
    R"(CREATE TABLE line_changes (session_id BIGINT NOT NULL, revision BIGINT NOT NULL, record {record} NOT NULL,
         PRIMARY KEY (session_id, revision)) {table})",
    R"(CREATE TABLE outbox (id {id}, taken_through BIGINT NOT NULL, sender BIGINT NOT NULL,
         lease_until BIGINT NOT NULL) {table})",
    R"(CREATE TABLE deliveries (seq {id}, status SMALLINT NOT NULL, due_at BIGINT NOT NULL,
         record {record} NOT NULL) {table})",
    "CREATE INDEX deliveries_by_time ON deliveries (status, due_at)",
};

// The word after CREATE TABLE or CREATE INDEX.
std::string name_in(std::string_view statement) {
  statement.remove_prefix(statement.find(' ', std::string_view("CREATE ").size()) + 1);
  return std::string(statement.substr(0, statement.find(' ')));
}

}  // namespace

std::set<std::string> tables_and_indexes(Connection& connection, const Dialect& dialect) {
  std::set<std::string> names;
  connection.run(dialect.list_names, {}, [&](const Row& row) { names.emplace(row.bytes(0)); });
  return names;
}

void create_missing_tables(Connection& connection, const Dialect& dialect) {
  const std::set<std::string> existing = tables_and_indexes(connection, dialect);
  for (const char* statement : statements) {
    if (existing.contains(name_in(statement))) continue;
    connection.run(fmt::format(fmt::runtime(statement), fmt::arg("id", dialect.id), fmt::arg("name", dialect.name),
                               fmt::arg("record", dialect.record), fmt::arg("table", dialect.table_options),
                               fmt::arg("keyed", dialect.keyed_options)));
  }
}

std::vector<Table> data_tables() {
  const std::regex column_type(R"(\{id\}|BIGINT|SMALLINT|(\{name\}|\{record\}))");
  std::vector<Table> tables;
  for (const std::string_view statement : std::span(statements).subspan(1)) {
    if (!statement.starts_with("CREATE TABLE")) continue;
    Table& table = tables.emplace_back(Table{name_in(statement)});
    for (std::cregex_iterator type(statement.begin(), statement.end(), column_type); type != std::cregex_iterator();
         ++type) {
      table.columns += (*type)[1].matched ? 'b' : 'i';
    }
  }
  return tables;
}

}  // namespace seckill::sql
