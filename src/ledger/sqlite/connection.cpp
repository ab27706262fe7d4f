#include "ledger/sqlite/connection.hpp"

#include <fmt/format.h>
#include <sqlite3.h>

#include <optional>

#include "base/handle.hpp"
#include "base/maps.hpp"
#include "ledger/sqlite/gathering_files.hpp"
#include "ledger/sqlite/write_ahead_log.hpp"

namespace seckill::sql {
namespace {

constexpr std::size_t rows_per_statement = 16;

// A failure rolls back the whole transaction anyway. With OR ROLLBACK, SQLite does not copy pages to be able to undo a
// single statement.
std::string insertion(std::string_view head, std::size_t columns, std::size_t rows) {
  constexpr std::string_view into = " INTO ";
  const std::string row = fmt::format("({})", fmt::join(std::string(columns, '?'), ","));
  return fmt::format("{}{} VALUES {}", head.starts_with("INSERT") ? "INSERT OR ROLLBACK" : "REPLACE",
                     head.substr(head.find(into)), fmt::join(std::vector<std::string_view>(rows, row), ","));
}

class SqliteRow final : public Row {
 public:
  explicit SqliteRow(sqlite3_stmt* statement) : statement_(statement) {}

  std::int64_t integer(int column) const override { return sqlite3_column_int64(statement_, column); }

  std::string_view bytes(int column) const override {
    const auto* data = static_cast<const char*>(sqlite3_column_blob(statement_, column));
    return {data, static_cast<std::size_t>(sqlite3_column_bytes(statement_, column))};
  }

 private:
  sqlite3_stmt* statement_;
};

class SqliteConnection final : public Connection {
 public:
  SqliteConnection(const std::filesystem::path& file, Access access) {
    // Its memory statistics cost a global lock for each allocation.
    [[maybe_unused]] static const int configured = sqlite3_config(SQLITE_CONFIG_MEMSTATUS, 0);
    sqlite3* opened = nullptr;
    const int mode = access == Access::write ? SQLITE_OPEN_READWRITE : SQLITE_OPEN_READONLY;
    const char* vfs = access == Access::write ? gathering_vfs() : nullptr;
    const int result = sqlite3_open_v2(file.c_str(), &opened, mode | SQLITE_OPEN_NOMUTEX, vfs);
    database_.reset(opened);
    check(result);
    sqlite3_busy_timeout(opened, busy_timeout_milliseconds);
    if (access == Access::read) return;
    check(sqlite3_exec(opened,
                       "PRAGMA synchronous = FULL; PRAGMA cache_size = -8192; PRAGMA temp_store = MEMORY;"
                       "PRAGMA secure_delete = ON; PRAGMA journal_size_limit = 67108864",
                       nullptr, nullptr, nullptr));
    log_.emplace(opened).rewrite_and_sync();
  }

  void begin(Access access) override {
    maintain();
    step(prepare(access == Access::write ? "BEGIN IMMEDIATE" : "BEGIN"), {}, {});
  }
  void commit() override { step(prepare("COMMIT"), {}, {}); }

  void rollback() noexcept override {
    // Some errors have rolled back already.
    if (!sqlite3_get_autocommit(database_.get())) sqlite3_exec(database_.get(), "ROLLBACK", nullptr, nullptr, nullptr);
    drop_held_writes(database_.get());
  }

  void maintain() override {
    if (log_) log_->checkpoint_if_due();
  }
  bool empty_log() override { return log_ && log_->truncate(); }

  std::int64_t run(std::string_view statement, const Values& values, const RowVisitor& visit) override {
    step(prepare(statement), values, visit);
    return sqlite3_changes64(database_.get());
  }

  void run_for(std::string_view head, std::span<const Value> keys, const RowVisitor& visit) override {
    if (keys.empty()) return;
    sqlite3_stmt* statement = prepare(fmt::format("{} = ?", head));
    for (const Value& key : keys) step(statement, {&key, 1}, visit);
  }

  void write_rows(std::string_view head, std::size_t columns, std::span<const Value> values) override {
    for (const std::size_t rows : {rows_per_statement, std::size_t{1}}) {
      const std::size_t count = rows * columns;
      if (values.size() < count) continue;
      sqlite3_stmt* statement =
          prepare(std::string(head).append(rows, '+'), [&] { return insertion(head, columns, rows); });
      for (; values.size() >= count; values = values.subspan(count)) step(statement, values.first(count), {});
    }
  }

  std::int64_t update_rows(const Update& update, std::span<const Value> values) override {
    sqlite3_stmt* statement = prepare(update.statement());
    std::int64_t matched = 0;
    for (; !values.empty(); values = values.subspan(update.columns())) {
      step(statement, values.first(update.columns()), {});
      matched += sqlite3_changes64(database_.get());
    }
    return matched;
  }

 private:
  void check(int result) const {
    if (result != SQLITE_OK) throw Error(fmt::format("SQLite: {}", sqlite3_errmsg(database_.get())));
  }

  // The cache is bounded, because every statement comes from the program's source.
  sqlite3_stmt* prepare(std::string_view text) {
    return prepare(text, [text] { return text; });
  }

  sqlite3_stmt* prepare(std::string_view key, const auto& make_text) {
    if (const auto* known = lookup(statements_, key)) return known->get();
    const auto text = make_text();
    sqlite3_stmt* prepared = nullptr;
    check(sqlite3_prepare_v3(database_.get(), text.data(), static_cast<int>(text.size()), SQLITE_PREPARE_PERSISTENT,
                             &prepared, nullptr));
    statements_[std::string(key)].reset(prepared);
    return prepared;
  }

  void step(sqlite3_stmt* statement, std::span<const Value> values, const RowVisitor& visit) {
    const Handle<sqlite3_stmt, sqlite3_reset> reset(statement);
    int index = 0;
    for (const Value& value : values) {
      if (const auto* bytes = std::get_if<std::string_view>(&value)) {
        check(
            sqlite3_bind_blob64(statement, ++index, bytes->empty() ? "" : bytes->data(), bytes->size(), SQLITE_STATIC));
      } else {
        check(sqlite3_bind_int64(statement, ++index, std::get<std::int64_t>(value)));
      }
    }
    int result = SQLITE_OK;
    while ((result = sqlite3_step(statement)) == SQLITE_ROW) {
      if (visit) visit(SqliteRow(statement));
    }
    if (result != SQLITE_DONE) check(result);
  }

  std::optional<WriteAheadLog> log_;
  Handle<sqlite3, sqlite3_close> database_;
  TextMap<Handle<sqlite3_stmt, sqlite3_finalize>> statements_;
};

}  // namespace

std::unique_ptr<Connection> connect_sqlite(const std::filesystem::path& file, Access access) {
  return std::make_unique<SqliteConnection>(file, access);
}

}  // namespace seckill::sql
