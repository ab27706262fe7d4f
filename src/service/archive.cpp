#include "service/archive.hpp"

#include "ledger/archive_index.hpp"
#include "ledger/order_queries.hpp"

namespace seckill {
namespace {

// A step shares the writer with buyers, so it takes no more than this many orders of each status.
constexpr std::size_t orders_per_step = 500;

// While orders count against the limit of a running activity, the book needs them to refuse without the ledger.
std::set<ActivityId> needing_all_orders(const Catalog& catalog, Instant now) {
  std::set<ActivityId> activities;
  for (const Session* session : catalog.live_sessions()) activities.insert(session->activity_id);
  std::erase_if(activities, [&](ActivityId id) {
    const Activity& activity = *catalog.find(id);
    return !activity.limit_per_buyer || catalog.status_at(activity, now) == ActivityStatus::ended;
  });
  return activities;
}

// An activity can get its limit, or a further session, after others were archived.
std::vector<Session> archived_but_needed(const Catalog& catalog, Instant now) {
  std::vector<Session> needed;
  for (const ActivityId activity : needing_all_orders(catalog, now)) {
    for (const Session* session : catalog.sessions_of(activity)) {
      if (session->archived) needed.push_back(*session);
    }
  }
  return needed;
}

std::optional<Sweep> next_sweep(const Catalog& catalog, Instant now, std::optional<Duration> retention) {
  const std::set<ActivityId> needed = needing_all_orders(catalog, now);
  for (const auto& [id, session] : catalog.sessions()) {
    if (!session.published || now < session.ends_at + archive_delay || catalog.stock_of(id).held > 0) continue;
    if (!session.archived && !needed.contains(session.activity_id)) return Sweep{id, false};
    if (!session.details_erased && retention && now >= session.ends_at + *retention) return Sweep{id, true};
  }
  return std::nullopt;
}

void erase_details(Draft& draft, std::span<const Order> orders) {
  for (Order order : orders) {
    if (!order.details) continue;
    draft.recall(order);
    order.details.reset();
    draft.annotate(std::move(order));
  }
}

}  // namespace

bool has_archive_work(const Catalog& catalog, Instant now, std::optional<Duration> retention) {
  return !archived_but_needed(catalog, now).empty() || next_sweep(catalog, now, retention);
}

Sweep do_archive_work(Transaction& transaction, const Sweep& last, std::optional<Duration> retention) {
  Draft& draft = transaction.draft;
  const Catalog& catalog = draft.catalog();
  for (Session& session : archived_but_needed(catalog, draft.now())) {
    session.archived = false;
    draft.put(std::move(session));
  }
  auto sweep = next_sweep(catalog, draft.now(), retention);
  if (!draft.changes().empty() || !sweep) return last;

  for (const Product* product : catalog.products_of(sweep->session)) sweep->order_count += product->level.orders;
  // An order made since the last step could lie behind it.
  if (sweep->session == last.session && sweep->erasing == last.erasing && sweep->order_count == last.order_count) {
    sweep->after = last.after;
  }
  Session session = *catalog.find(sweep->session);
  if (sweep->erasing && !std::exchange(session.details_closed, true)) {
    draft.put(std::move(session));
    return {};
  }
  const std::vector<Order> orders = orders_after(transaction.sql, session.id, sweep->after, orders_per_step);
  sweep->erasing ? erase_details(draft, orders) : archive_orders(transaction.sql, session.activity_id, orders);
  if (orders.size() >= orders_per_step) {
    sweep->after = orders.back().id;
    return *sweep;
  }
  (sweep->erasing ? session.details_erased : session.archived) = true;
  draft.put(std::move(session));
  transaction.erases = sweep->erasing;
  return {};
}

}  // namespace seckill
