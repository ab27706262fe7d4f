#include "service/housekeeper.hpp"

#include <algorithm>

#include "ledger/order_queries.hpp"
#include "sale/order_flow.hpp"
#include "sale/waiting_room.hpp"

namespace seckill {
namespace {

constexpr Duration tick = 100ms;

// A step shares the writer with buyers, so it is kept to a few milliseconds.
constexpr std::size_t orders_per_step = 1000;

// While orders count against the limit of a running activity, the book needs them to refuse without the ledger.
bool needs_all_orders(const Catalog& catalog, const Activity& activity, Instant now) {
  return activity.limit_per_buyer && catalog.status_at(activity, now) != ActivityStatus::ended;
}

// An activity can get its limit, or a further session, after others were archived.
std::vector<Session> archived_but_needed(const Catalog& catalog, Instant now) {
  std::set<ActivityId> running;
  for (const Session* session : catalog.live_sessions()) running.insert(session->activity_id);
  std::vector<Session> needed;
  for (const ActivityId activity : running) {
    if (!needs_all_orders(catalog, *catalog.find(activity), now)) continue;
    for (const Session* session : catalog.sessions_of(activity)) {
      if (session->archived) needed.push_back(*session);
    }
  }
  return needed;
}

bool is_finished(const Catalog& catalog, const Session& session, Instant now) {
  if (session.archived || now < session.ends_at + archive_delay) return false;
  return catalog.stock_of(session.id).held == 0 && !needs_all_orders(catalog, catalog.activity_of(session), now);
}

}  // namespace

void Housekeeper::start() {
  worker_.start("housekeeper", [this] { return round(); });
}

Duration Housekeeper::round() {
  if (!advancing_ && Stopwatch::now() >= next_advance_) advance_lines();
  if (!working_ && !std::exchange(resting_, false) && stores_.writer.up())
    working_ = expire() || bring_back() || archive();
  return tick;
}

// Apart from the other work, so that a flood of expiries hands its units on as it goes.
void Housekeeper::advance_lines() {
  const auto advance_all = [](Draft& draft) {
    for (const Session* session : draft.catalog().live_sessions()) advance_line(draft, *session);
  };
  next_advance_ = Stopwatch::now() + tick / 2;
  advancing_ = stores_.ledger.read([&](const Book& book) {
    Draft trial(book, stores_.clock.now());
    advance_all(trial);
    return !trial.finish().empty();
  });
  if (!advancing_) return;
  auto work = [advance_all](Transaction& transaction) {
    advance_all(transaction.draft);
    return Result<>();
  };
  stores_.writer.submit<void>({}, work, [this](const Result<>&) { worker_.post([this] { advancing_ = false; }); });
}

bool Housekeeper::expire() {
  const auto due =
      stores_.ledger.read([&](const Book& book) { return book.overdue(stores_.clock.now(), orders_per_step); });
  if (due.empty()) return false;
  auto work = [due](Transaction& transaction) {
    Draft& draft = transaction.draft;
    const std::size_t before = draft.changes().size();
    for (const OrderId id : due) {
      if (const Order* order = draft.order(id)) expire_if_due(draft, *order);
    }
    return draft.changes().size() > before;
  };
  stores_.writer.submit<bool>({.orders = due}, std::move(work),
                              [this](const Result<bool>& progressed) { finish_step(progressed.value_or(false)); });
  return true;
}

bool Housekeeper::archive() {
  const SessionId finished = stores_.ledger.read([&](const Book& book) {
    for (const Session* session : book.catalog().live_sessions()) {
      if (is_finished(book.catalog(), *session, stores_.clock.now())) return session->id;
    }
    return SessionId{};
  });
  if (!finished) return false;
  const Archiving from = finished == archiving_.session ? archiving_ : Archiving{finished};
  stores_.writer.submit<Archiving>(
      {.alone = true}, [from](Transaction& transaction) { return archive_some(transaction, from); },
      [this](const Result<Archiving>& reached) {
        if (reached) worker_.post([this, to = *reached] { archiving_ = to; });
        finish_step(reached.has_value());
      });
  return true;
}

bool Housekeeper::bring_back() {
  const auto none = [&](const Book& book) { return archived_but_needed(book.catalog(), stores_.clock.now()).empty(); };
  if (stores_.ledger.read(none)) return false;
  auto work = [](Transaction& transaction) -> Result<> {
    for (Session& session : archived_but_needed(transaction.draft.catalog(), transaction.draft.now())) {
      session.archived = false;
      transaction.draft.put(std::move(session));
    }
    return {};
  };
  stores_.writer.submit<void>({.alone = true}, work, [this](const Result<>&) { finish_step(false); });
  return true;
}

// After a step that got nowhere, the next waits for the tick.
void Housekeeper::finish_step(bool progressed) {
  worker_.post([this, progressed] {
    working_ = false;
    resting_ = !progressed;
  });
}

Housekeeper::Archiving Housekeeper::archive_some(Transaction& transaction, Archiving progress) {
  const Catalog& catalog = transaction.draft.catalog();
  const Session* session = catalog.find(progress.session);
  if (!session || !is_finished(catalog, *session, transaction.draft.now())) return {};
  std::int64_t order_count = 0;
  for (const Product* product : catalog.products_of(session->id)) order_count += product->level.orders;
  // An order made since the last step could lie behind it.
  if (order_count != progress.order_count) progress = {session->id, order_count};

  const std::vector<Order> orders = orders_after(transaction.sql, session->id, progress.after, orders_per_step);
  archive_orders(transaction.sql, session->activity_id, orders);
  if (orders.size() == orders_per_step) return {session->id, order_count, orders.back().id};
  Session archived = *session;
  archived.archived = true;
  transaction.draft.put(std::move(archived));
  return {};
}

}  // namespace seckill
