#include "service/checkout/entrance.hpp"

namespace seckill {
namespace {

template <class T>
bool holds(const Result<EntryStatus>& standing) {
  return standing && std::holds_alternative<T>(*standing);
}

Result<EntryStatus> read_standing(const Stores& stores, SessionId session, std::string_view buyer) {
  return stores.ledger.read([&](const Book& book) { return entry_status(book, session, buyer, stores.clock.now()); });
}

void join(Stores& stores, SessionId session, const std::string& buyer, Callback<Result<EntryStatus>> done) {
  stores.writer.submit<void>(
      {.from_buyer = true},
      [session, buyer](Transaction& transaction) { return join_line(transaction.staged, session, buyer); },
      [&stores, session, buyer, done = std::move(done)](const Result<>& joined) mutable {
        Result<EntryStatus> standing = joined ? read_standing(stores, session, buyer) : refuse(joined.error());
        // The line can become due to open between the commit and this read.
        done(holds<Undecided>(standing) ? Waiting{} : std::move(standing));
      });
}

}  // namespace

void enter_session(Stores& stores, SessionId session, std::string buyer, Callback<Result<EntryStatus>> done) {
  Result<EntryStatus> standing = read_standing(stores, session, buyer);
  if (holds<Undecided>(standing)) {
    join(stores, session, buyer, std::move(done));
    return;
  }
  if (holds<Waiting>(standing) || !stores.ledger.shared()) {
    done(std::move(standing));
    return;
  }
  // This node's book may be behind, so a pass or a refusal is checked again after it has caught up.
  stores.writer.after_catch_up(
      [&stores, session, buyer = std::move(buyer), done = std::move(done)](bool current) mutable {
        Result<EntryStatus> latest = current ? read_standing(stores, session, buyer) : refuse(Code::busy);
        if (holds<Undecided>(latest)) {
          join(stores, session, buyer, std::move(done));
        } else {
          done(std::move(latest));
        }
      });
}

}  // namespace seckill
