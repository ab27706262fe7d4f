#include "service/events/event_feed.hpp"

namespace seckill {

EventFeed::EventFeed(Stores& stores) : stores_(stores) {
  stores.ledger.follow([this](const BookUpdate&) {
    if (waiting_.used() > 0) worker_.post([] {});
  });
}

void EventFeed::start() {
  worker_.start("events", [this] { return round(); });
}

void EventFeed::begin_draining() {
  worker_.post([this] { draining_ = true; });
}

void EventFeed::read(EventCursor cursor, Duration wait, Callback<Result<EventPage>> done) {
  query(cursor,
        [this, cursor, deadline = Stopwatch::now() + wait, done = std::move(done)](Result<EventPage> page) mutable {
          if (!page || !page->items.empty() || Stopwatch::now() >= deadline) return done(std::move(page));
          Waiter waiter{std::move(cursor), deadline, std::move(done), waiting_.take()};
          if (!waiter.slot) return waiter.done(refuse(Code::busy, "Too many requests are waiting for events."));
          worker_.post([this, waiter = std::move(waiter)]() mutable { waiters_.push_back(std::move(waiter)); });
        });
}

void EventFeed::query(const EventCursor& cursor, Callback<Result<EventPage>> done) {
  auto query = [cursor](sql::Connection& sql) -> Result<EventPage> {
    const FeedHead head = read_head(sql);
    if (cursor.ledger_id && cursor.ledger_id != head.ledger_id) {
      return refuse_field("ledger_id", "is another ledger's", Code::cursor_invalid);
    }
    if (cursor.after > head.last_seq) return refuse_field("after", "is past the last event", Code::cursor_invalid);
    return EventPage{head.ledger_id, read_events(sql, cursor.after, cursor.limit)};
  };
  stores_.readers.read<EventPage>(Readers::Kind::page, std::move(query), std::move(done));
}

Duration EventFeed::round() {
  const std::int64_t last_seq = stores_.ledger.read([](const Book& book) { return book.last_seq; });
  const auto now = Stopwatch::now();
  Stopwatch::time_point next = now + 1h;
  waiters_.remove_if([&](Waiter& waiter) {
    const bool due = draining_ || last_seq > waiter.cursor.after || now >= waiter.deadline;
    due ? query(waiter.cursor, std::move(waiter.done)) : void(next = std::min(next, waiter.deadline));
    return due;
  });
  return std::chrono::ceil<Duration>(next - now);
}

}  // namespace seckill
