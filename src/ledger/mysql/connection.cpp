#include "ledger/mysql/connection.hpp"

#include <fmt/format.h>

#include "ledger/mysql/server_settings.hpp"
#include "ledger/mysql/session.hpp"

namespace seckill::sql {
namespace {

// A healthy writer is never silent for long, so the server disconnects a silent one, which releases its lock. Other
// writers wait a little longer than that for the lock, and longer still for any reply.
constexpr int frozen_writer_seconds = 3;
constexpr int lock_wait_seconds = 5;
constexpr unsigned writer_timeout_seconds = 7;
constexpr unsigned reader_timeout_seconds = 15;

// Far under the max_allowed_packet that check_server asks for.
constexpr std::size_t statement_bytes = std::size_t{1} << 20;
// Past some thousands of keys, the optimiser gives up on ranges and scans the table.
constexpr std::size_t items_per_statement = 1000;

constexpr Duration check_interval = 5s;

// The text around and between the items of a list.
struct ListStatement {
  std::string opening;
  std::string_view separator;
  std::string closing;
};

// Updates many rows in one statement, by joining with a derived table of their values. That table's first row only
// names its columns.
ListStatement joined_update(const Update& update) {
  std::vector<std::string> names;
  const auto pair_up = [&](const std::vector<std::string_view>& columns) {
    std::vector<std::string> pairs;
    for (const std::string_view column : columns) {
      pairs.push_back(fmt::format("target.{} = given.c{}", column, names.size()));
      names.push_back(fmt::format("NULL c{}", names.size()));
    }
    return pairs;
  };
  const auto set = pair_up(update.set);
  const auto where = pair_up(update.where);
  return {fmt::format("UPDATE (SELECT {} UNION ALL SELECT ", fmt::join(names, ",")), " UNION ALL SELECT ",
          fmt::format(") given STRAIGHT_JOIN {} target FORCE INDEX (PRIMARY) ON {} SET {}", update.table,
                      fmt::join(where, " AND "), fmt::join(set, ","))};
}

class MysqlConnection final : public Connection {
 public:
  MysqlConnection(MysqlPeer& peer, Access access) : peer_(peer), writer_(access == Access::write) {}

  void begin(Access access) override {
    if (access == Access::read) {
      start("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ", "START TRANSACTION WITH CONSISTENT SNAPSHOT, READ ONLY");
    } else {
      start("START TRANSACTION", "SELECT id FROM meta WHERE id = 1 FOR UPDATE");
    }
  }

  void commit() override {
    try {
      send("COMMIT");
    } catch (const Error& fault) {
      throw Error(fmt::format("the outcome of a commit is unknown: {}", fault.what()));
    }
    in_transaction_ = false;
  }

  void rollback() noexcept override {
    try {
      if (session_) session_->send("ROLLBACK");
    } catch (const std::exception&) {
      session_.reset();
    }
    in_transaction_ = false;
  }

  std::int64_t run(std::string_view statement, const Values& values, const RowVisitor& visit) override {
    std::string text;
    for (const Value& value : values) {
      const std::size_t mark = statement.find('?');
      text += statement.substr(0, mark);
      session().append_literal(text, value);
      statement.remove_prefix(mark + 1);
    }
    return send(text.append(statement), visit);
  }

  void run_for(std::string_view head, std::span<const Value> keys, const RowVisitor& visit) override {
    send_list({fmt::format("{} IN (", head), ",", ")"}, 1, keys, visit);
  }

  void write_rows(std::string_view head, std::size_t columns, std::span<const Value> values) override {
    send_list({fmt::format("{} VALUES (", head), "),(", ")"}, columns, values, {});
  }

  std::int64_t update_rows(const Update& update, std::span<const Value> values) override {
    if (values.size() == update.columns()) return run(update.statement(), {values.begin(), values.end()}, {});
    return send_list(joined_update(update), update.columns(), values, {});
  }

 private:
  void start(std::string_view first, std::string_view second) {
    send(first);
    in_transaction_ = true;
    try {
      send(second);
    } catch (const Error&) {
      rollback();
      throw;
    }
  }

  std::int64_t send_list(const ListStatement& statement, std::size_t width, std::span<const Value> values,
                         const RowVisitor& visit) {
    std::int64_t matched = 0;
    while (!values.empty()) {
      const MysqlSession& escaper = session();
      std::string text = statement.opening;
      for (std::size_t items = 0; !values.empty() && items < items_per_statement && text.size() < statement_bytes;
           ++items) {
        for (std::size_t column = 0; column < width; ++column) {
          if (column > 0) {
            text += ',';
          } else if (items > 0) {
            text += statement.separator;
          }
          escaper.append_literal(text, values[column]);
        }
        values = values.subspan(width);
      }
      matched += send(text.append(statement.closing), visit);
    }
    return matched;
  }

  // Any error closes the session. That guarantees a rollback, whereas some errors undo only their statement. Also,
  // after a failover, reconnecting may reach the new primary.
  std::int64_t send(std::string_view statement, const RowVisitor& visit = {}) {
    const auto began = Stopwatch::now();
    try {
      if (!writer_ && !in_transaction_ && generation_ != peer_.generation) session_.reset();
      if (writer_ && !in_transaction_ && began >= next_check_) {
        check_server(session());
        follow_clock(session());
        next_check_ = Stopwatch::now() + check_interval;
      }
      return session().send(statement, visit);
    } catch (const Error& fault) {
      session_.reset();
      // A timeout is reported like a closed connection, which would be retried. Throw a plain Error to avoid waiting
      // again.
      if (Stopwatch::now() - began >= std::chrono::seconds(writer_timeout_seconds)) throw Error(fault.what());
      throw;
    }
  }

  MysqlSession& session() {
    if (session_) return *session_;
    if (in_transaction_) throw Error("the connection was lost within a transaction");
    generation_ = writer_ ? ++peer_.generation : peer_.generation.load();
    MysqlSession opened = peer_.back_off.open(peer_.address, writer_ ? writer_timeout_seconds : reader_timeout_seconds);
    if (writer_) {
      check_server(opened);
      opened.send(fmt::format(
          "SET wait_timeout = {0}, net_read_timeout = {0}, net_write_timeout = {0}, innodb_lock_wait_timeout = {1}",
          frozen_writer_seconds, lock_wait_seconds));
    }
    return session_.emplace(std::move(opened));
  }

  void follow_clock(MysqlSession& session) {
    const auto asked = Stopwatch::now();
    const Instant theirs{Duration(session.ask_integer("SELECT CAST(UNIX_TIMESTAMP(NOW(3)) * 1000 AS SIGNED)"))};
    peer_.clock.follow(theirs, asked);
  }

  MysqlPeer& peer_;
  bool writer_;
  std::uint64_t generation_ = 0;
  std::optional<MysqlSession> session_;
  bool in_transaction_ = false;
  Stopwatch::time_point next_check_;
};

}  // namespace

std::unique_ptr<Connection> connect_mysql(MysqlPeer& peer, Access access) {
  return std::make_unique<MysqlConnection>(peer, access);
}

}  // namespace seckill::sql
