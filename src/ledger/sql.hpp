// All that the ledger asks of a database. Its statements are written once, in the SQL that every driver's store takes.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <span>
#include <stdexcept>
#include <string>
#include <variant>
#include <vector>

namespace seckill::sql {

// After one from `commit`, whether the transaction took effect is unknown.
struct Error : std::runtime_error {
  using std::runtime_error::runtime_error;
};

// The transaction has been undone, for a passing reason.
struct Retryable : Error {
  using Error::Error;
};

// Text is bytes: no collation or character set applies to it.
using Value = std::variant<std::int64_t, std::string_view>;
using Values = std::vector<Value>;

class Row {
 public:
  virtual std::int64_t integer(int column) const = 0;
  // Valid until the visitor returns.
  virtual std::string_view bytes(int column) const = 0;

 protected:
  ~Row() = default;
};

// Must not use the connection.
using RowVisitor = std::function<void(const Row&)>;

enum class Access { read, write };

// Sets columns of the row that has given values in `where`, which includes its key.
struct Update {
  std::string_view table;
  std::vector<std::string_view> set;
  std::vector<std::string_view> where;

  std::size_t columns() const { return set.size() + where.size(); }
  // For one row.
  std::string statement() const;
};

// Used by one thread at a time.
class Connection {
 public:
  virtual ~Connection() = default;

  // Reading sees one snapshot. Writing holds the ledger's one lock until the end, and sees every earlier commit.
  virtual void begin(Access access) = 0;
  // Returns once the transaction is on disk.
  virtual void commit() = 0;
  virtual void rollback() noexcept = 0;
  // Between transactions: does now the upkeep that the next one would otherwise wait for.
  virtual void maintain() {}
  // Between transactions: lets go of the old versions of rows that the store's log keeps, where we may. Returns false
  // if a reader or a fault was in the way.
  virtual bool empty_log() { return true; }

  // Binds `values` to the statement's `?`s. Returns how many rows an UPDATE matched.
  virtual std::int64_t run(std::string_view statement, const Values& values = {}, const RowVisitor& visit = {}) = 0;

  // Runs "`head` IN (`keys`)" for any number of distinct keys. Rows come in no order.
  virtual void run_for(std::string_view head, std::span<const Value> keys, const RowVisitor& visit = {}) = 0;

  // Runs "`head` VALUES (...), (...)" for any number of rows of `columns` values.
  virtual void write_rows(std::string_view head, std::size_t columns, std::span<const Value> values) = 0;

  // Runs `update` for any number of distinct rows, each with a value for every column that it names. Returns how many
  // matched.
  virtual std::int64_t update_rows(const Update& update, std::span<const Value> values) = 0;
};

// The first column of the last row, or 0.
inline std::int64_t ask_integer(Connection& connection, std::string_view statement, const Values& values = {}) {
  std::int64_t answer = 0;
  connection.run(statement, values, [&](const Row& row) { answer = row.integer(0); });
  return answer;
}

// A store whose schema is in place.
class Database {
 public:
  virtual ~Database() = default;

  // A process makes one connection for writing, first, and closes it last.
  virtual std::unique_ptr<Connection> connect(Access access) = 0;

  // For messages. Holds no password.
  virtual std::string name() const = 0;

  // Whether other nodes write to it too.
  virtual bool shared() const = 0;

  // Told the feed's position after each commit of this node.
  virtual void committed(std::int64_t /*position*/) {}

  // Told before an erasure is committed, as a copy of the ledger that it keeps would still have what is erased.
  virtual void drop_copies() {}
};

// Rolls back unless committed.
class Scope {
 public:
  Scope(Connection& connection, Access access) : connection_(connection) { connection.begin(access); }
  Scope(const Scope&) = delete;
  Scope& operator=(const Scope&) = delete;
  ~Scope() {
    if (open_) connection_.rollback();
  }

  void commit() {
    connection_.commit();
    open_ = false;
  }

 private:
  Connection& connection_;
  bool open_ = true;
};

}  // namespace seckill::sql
