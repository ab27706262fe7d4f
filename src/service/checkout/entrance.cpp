#include "service/checkout/entrance.hpp"

namespace seckill {
namespace {

template <class T>
bool is(const Result<Standing>& standing) {
  return standing && std::holds_alternative<T>(*standing);
}

Result<Standing> look(const Stores& stores, SessionId session, std::string_view buyer) {
  return stores.ledger.read([&](const Book& book) { return standing_of(book, session, buyer, stores.clock.now()); });
}

void join(Stores& stores, SessionId session, const std::string& buyer, Callback<Result<Standing>> done) {
  stores.writer.submit<void>(
      {.from_buyer = true},
      [session, buyer](Transaction& transaction) { return join_line(transaction.staged, session, buyer); },
      [&stores, session, buyer, done = std::move(done)](const Result<>& joined) mutable {
        Result<Standing> standing = joined ? look(stores, session, buyer) : refuse(joined.error());
        // The clock can reach the opening between the commit and this look.
        done(is<Undecided>(standing) ? Waiting{} : std::move(standing));
      });
}

}  // namespace

void enter_session(Stores& stores, SessionId session, std::string buyer, Callback<Result<Standing>> done) {
  Result<Standing> standing = look(stores, session, buyer);
  if (is<Undecided>(standing)) return join(stores, session, buyer, std::move(done));
  if (is<Waiting>(standing) || !stores.ledger.shared()) return done(std::move(standing));
  stores.writer.after_catch_up(
      [&stores, session, buyer = std::move(buyer), done = std::move(done)](bool current) mutable {
        Result<Standing> now = current ? look(stores, session, buyer) : refuse(Code::busy);
        is<Undecided>(now) ? join(stores, session, buyer, std::move(done)) : done(std::move(now));
      });
}

}  // namespace seckill
