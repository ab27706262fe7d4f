#include "sale/orders/presence.hpp"

#include "sale/orders/order_flow.hpp"

namespace seckill {

bool released_on_disconnect(const Catalog& catalog, const Holding& holding) {
  const Session* session = catalog.find(holding.session);
  return holding.status == OrderStatus::reserved && session && session->release_on_disconnect_seconds;
}

std::optional<Instant> note_listener(Draft& draft, Order order, std::int64_t node, Whereabouts whereabouts) {
  if (!released_on_disconnect(draft.catalog(), Holding(order))) return std::nullopt;
  std::erase(order.listening_nodes, node);
  if (whereabouts == Whereabouts::here) order.listening_nodes.push_back(node);
  order.release_at.reset();
  if (order.listening_nodes.empty() && whereabouts == Whereabouts::gone) {
    const Session& session = *draft.catalog().find(order.session_id);
    order.release_at = draft.now() + std::chrono::seconds(*session.release_on_disconnect_seconds);
  }
  const auto release_at = order.release_at;
  draft.annotate(std::move(order));
  return release_at;
}

std::optional<Instant> release_if_deserted(Draft& draft, const Order& order) {
  release_if_due(draft, order);
  if (!released_on_disconnect(draft.catalog(), Holding(order)) || !order.release_at) return std::nullopt;
  const Session& session = *draft.catalog().find(order.session_id);
  const Instant left_at = *order.release_at - std::chrono::seconds(*session.release_on_disconnect_seconds);
  const Duration remaining = draft.jump().time_until(*order.release_at, left_at, draft.now());
  if (remaining > 0ms) return draft.now() + remaining;
  Order deserted = order;
  deserted.expires_at = std::min(order.expires_at, draft.now());
  deserted.reason = "disconnected";
  expire(draft, std::move(deserted));
  return std::nullopt;
}

}  // namespace seckill
