#include "sale/state/book.hpp"

#include <algorithm>

#include "base/invariant.hpp"

namespace seckill {

std::vector<OrderId> Book::overdue(Instant now, const ClockJump& jump, std::size_t at_most) const {
  std::vector<OrderId> due;
  for (auto entry = deadlines_.begin(); entry != deadlines_.end() && due.size() < at_most;) {
    const auto [deadline, id] = entry->first;
    if (deadline > now) break;
    if (jump.has_passed(deadline, entry->second, now)) {
      due.push_back(id);
    } else if (deadline < jump.jumped_to) {
      // The clock jumped over every deadline from here to `jumped_to`, so none of them is due.
      entry = deadlines_.lower_bound({jump.jumped_to, {}});
      continue;
    }
    ++entry;
  }
  return due;
}

void Book::apply(const Change& change) {
  std::visit(Overloaded{
                 [&](const OrderEvent& event) {
                   last_seq = event.seq;
                   put(event.order);
                 },
                 [&](const SettlementEvent& event) { last_seq = event.seq; },
                 [&](const Session& session) { put(session); },
                 [&](const Removal& removal) {
                   std::visit([&](auto id) { catalog_.remove(id); }, removal.id);
                   if (const auto* session = std::get_if<SessionId>(&removal.id)) {
                     lines_.erase(*session);
                     loading_.erase(*session);
                   }
                 },
                 [&](const LineChange& line) {
                   lines_.at(line.session).apply(line);
                   if (line.opens) catalog_.note_line_opened(line.session);
                 },
                 [&](const MasterSwitch& master) { catalog_.selling = master.enabled; },
                 [&](const Block& block) { catalog_.blocks[block.buyer] = block; },
                 [&](const Unblock& unblock) { catalog_.blocks.erase(unblock.buyer); },
                 [&](const auto& entry) { catalog_.put(entry); },
             },
             change);
}

void Book::put(const Session& session) {
  if (const Session* before = catalog_.find(session.id); before && before->archived != session.archived) {
    if (session.archived) {
      loading_.erase(session.id);
      shards_to_sweep_ = Buyers::shard_count;
    } else {
      loading_[session.id] = {};
    }
  }
  catalog_.put(session);
  // A session that is being removed is unpublished, but its line's rows are deleted only in the last step.
  if (session.published || session.removing) lines_.try_emplace(session.id, session.seed);
  if (session.archived) lines_.erase(session.id);
}

void Book::put(const Order& order) {
  const Session* session = catalog_.find(order.session_id);
  // An archived session's holding stays in memory until it is swept, and must be kept up to date until then.
  if (!session || (session->archived && !holdings(order.buyer).find(order.id))) return;
  if (session->published && !session->archived && order.status != OrderStatus::rejected) {
    // A late payment takes the units again, but does not bring the turn back.
    const auto released = [](const Step& step) {
      return step.type.status == OrderStatus::expired || step.type.status == OrderStatus::cancelled;
    };
    const bool given_up =
        std::ranges::none_of(order.items, &OrderLine::taken) || std::ranges::any_of(order.history, released);
    lines_.at(session->id).note_order(order.buyer, order.created_at, given_up);
  }
  Holdings& holdings = buyers_.find_or_add(order.buyer);
  if (const Holding* known = holdings.find(order.id)) deadlines_.erase({known->expires_at, order.id});
  if (is_held(order.status)) {
    deadlines_.emplace_hint(deadlines_.end(), std::pair(order.expires_at, order.id), order.created_at);
  }
  holdings.put(Holding(order));
}

void Book::load(SessionId session, std::span<const Order> orders) {
  for (const Order& order : orders) put(order);
  if (orders.empty()) {
    loading_.erase(session);
  } else {
    loading_.at(session) = orders.back().id;
  }
}

void Book::evict_archived_orders() {
  INVARIANT(has_orders_to_evict());
  buyers_.change_shard(next_shard_, [&](std::string_view buyer, Holdings& holdings) {
    holdings.remove_if([&](const Holding& holding) {
      const Session* session = catalog_.find(holding.session);
      if (session && !session->archived) return false;
      if (holding.request.key != 0) archived_keys.add(KeyFilter::mark_of(buyer, holding.request.key));
      return true;
    });
  });
  next_shard_ = (next_shard_ + 1) % Buyers::shard_count;
  --shards_to_sweep_;
}

}  // namespace seckill
