#include "ledger/ledger.hpp"

#include <mutex>

#include "base/log.hpp"
#include "ledger/rows.hpp"

namespace seckill {
namespace {

// Further behind than this many feed records, loading the tables takes less memory than reading the feed.
constexpr std::int64_t max_records_to_follow = 5000;

}  // namespace

Ledger::Ledger(sql::Database& database, const Clock& clock) : database_(database), clock_(clock) {
  try {
    sql_ = database.connect(sql::Access::write);
    sql::Scope counting(*sql_, sql::Access::write);
    sql_->run("UPDATE meta SET starts = starts + 1 WHERE id = 1");
    node_number_ = sql::ask_integer(*sql_, "SELECT starts FROM meta");
    counting.commit();
    load(false);
  } catch (const std::exception& fault) {
    throw sql::Error(fmt::format("cannot use the ledger {}: {}", database.name(), fault.what()));
  }
}

void Ledger::catch_up() { reach(read_head(*sql_), false); }

SharedChanges Ledger::commit(const std::function<void(Transaction&)>& work) {
  sql::Scope scope(*sql_, sql::Access::write);
  FeedHead head = read_head(*sql_);
  reach(head, true);
  Transaction transaction(*sql_, book_, clock_.now());
  work(transaction);
  auto changes = std::make_shared<const Changes>(transaction.draft.finish());
  try {
    write_rows(*sql_, transaction.draft, *changes);
  } catch (const BookMismatch&) {
    book_in_doubt_ = true;
    throw;
  }
  append_to_feed(*sql_, head, *changes);
  wal_holds_erased_ |= transaction.erases;
  scope.commit();
  if (!changes->empty()) {
    database_.committed(head.position);
    try {
      publish(changes, head, false);
    } catch (const sql::Retryable& fault) {
      // The commit stands, so the work must not be run again.
      throw sql::Error(fault.what());
    }
  }
  return changes;
}

bool Ledger::tidy() {
  if (wal_holds_erased_ && Stopwatch::now() >= next_emptying_) {
    wal_holds_erased_ = !sql_->empty_log();
    if (wal_holds_erased_) next_emptying_ = Stopwatch::now() + 1s;
  }
  sql_->tidy();
  return !wal_holds_erased_;
}

void Ledger::reach(const FeedHead& head, bool in_transaction) {
  if (!book_in_doubt_) {
    if (head == head_) return;
    const bool near = head.position - head_.position <= max_records_to_follow;
    if (auto changes = near ? read_changes(*sql_, head_, head) : std::nullopt) {
      return publish(std::make_shared<const Changes>(std::move(*changes)), head, in_transaction);
    }
  }
  log::warning("loading the ledger again: it is at position {} and this node at {}", head.position, head_.position);
  load(in_transaction);
}

void Ledger::load(bool in_transaction) {
  std::optional<sql::Scope> snapshot;
  if (!in_transaction) snapshot.emplace(*sql_, sql::Access::read);
  FeedHead head = read_head(*sql_);
  Book loaded = load_book(*sql_);
  {
    const std::unique_lock lock(book_mutex_);
    std::swap(book_, loaded);
  }
  head_ = std::move(head);
  book_in_doubt_ = false;
  for (const auto& follower : followers_) follower(std::make_shared<const Changes>());
}

void Ledger::publish(const SharedChanges& changes, const FeedHead& head, bool in_transaction) {
  book_in_doubt_ = true;
  if (book_.can_follow(*changes)) {
    const std::unique_lock lock(book_mutex_);
    for (const Change& change : *changes) book_.apply(change);
    book_.position = head.position;
    head_ = head;
    book_in_doubt_ = false;
  } else {
    load(in_transaction);
  }
  for (const auto& follower : followers_) follower(changes);
}

}  // namespace seckill
