#include "sale/book.hpp"

#include <algorithm>

namespace seckill {

std::vector<OrderId> Book::overdue(Instant now, std::size_t at_most) const {
  std::vector<OrderId> due;
  for (const auto& [deadline, id] : deadlines_) {
    if (deadline > now || due.size() == at_most) break;
    due.push_back(id);
  }
  return due;
}

bool Book::can_follow(const Changes& changes) const {
  std::map<SessionId, bool> archived;
  for (const Change& change : changes) {
    const auto* session = std::get_if<Session>(&change);
    if (!session) continue;
    const Session* before = catalog_.find(session->id);
    bool& is_archived = archived.try_emplace(session->id, before && before->archived).first->second;
    if (std::exchange(is_archived, session->archived) && !session->archived) return false;
  }
  return true;
}

void Book::apply(const Change& change) {
  std::visit(Overloaded{
                 [&](const OrderEvent& event) {
                   last_seq = event.seq;
                   put(event.order);
                 },
                 [&](const SettlementEvent& event) { last_seq = event.seq; },
                 [&](const Session& session) {
                   const Session* before = catalog_.find(session.id);
                   if (session.archived && before && !before->archived) forget_orders_of(session.id);
                   catalog_.put(session);
                   if (session.published) lines_.try_emplace(session.id, session.seed);
                   if (session.archived) lines_.erase(session.id);
                 },
                 [&](const Removal& removal) {
                   std::visit([&](auto id) { catalog_.remove(id); }, removal.id);
                   if (const auto* session = std::get_if<SessionId>(&removal.id)) lines_.erase(*session);
                 },
                 [&](const LineChange& line) { lines_.at(line.session).apply(line); },
                 [&](const MasterSwitch& master) { catalog_.selling = master.enabled; },
                 [&](const Block& block) { catalog_.blocks[block.buyer] = block; },
                 [&](const Unblock& unblock) { catalog_.blocks.erase(unblock.buyer); },
                 [&](const auto& entry) { catalog_.put(entry); },
             },
             change);
}

void Book::put(const Order& order) {
  const Session* session = catalog_.find(order.session_id);
  if (!session || session->archived) return;
  if (session->published && order.status != OrderStatus::rejected) {
    // A late payment takes the units again, but does not bring the turn back.
    const auto released = [](const Step& step) {
      return step.type.status == OrderStatus::expired || step.type.status == OrderStatus::cancelled;
    };
    const bool given_up =
        std::ranges::none_of(order.items, &OrderLine::taken) || std::ranges::any_of(order.history, released);
    lines_.at(session->id).note_order(order.buyer, order.created_at, given_up);
  }
  Holdings& holdings = buyers_.find_or_add(order.buyer);
  if (const Holding* known = find_holding(view_of(holdings), order.id)) deadlines_.erase({known->expires_at, order.id});
  if (is_held(order.status)) deadlines_.emplace_hint(deadlines_.end(), order.expires_at, order.id);
  remember(holdings, Holding(order));
}

void Book::forget_orders_of(SessionId session) {
  buyers_.change_all([&](std::string_view buyer, Holdings& holdings) {
    const auto forget = [&](const Holding& holding) {
      if (holding.session != session) return false;
      if (holding.request.key != 0) archived_keys.add(KeyFilter::mark_of(buyer, holding.request.key));
      return true;
    };
    holdings.erase(std::remove_if(holdings.begin(), holdings.end(), forget), holdings.end());
  });
}

}  // namespace seckill
