#include "sale/orders/presence.hpp"

#include "sale/orders/order_flow.hpp"

namespace seckill {

bool released_on_disconnect(const Catalog& catalog, const Holding& holding) {
  const Session* session = catalog.find(holding.session);
  return holding.status == OrderStatus::reserved && session && session->release_on_disconnect_seconds;
}

std::optional<Instant> note_listener(StagedBook& staged, Order order, std::int64_t node, ListenerState state) {
  if (!released_on_disconnect(staged.catalog(), Holding(order))) return std::nullopt;
  std::erase(order.listening_nodes, node);
  if (state == ListenerState::here) order.listening_nodes.push_back(node);
  order.release_at.reset();
  if (order.listening_nodes.empty() && state == ListenerState::gone) {
    const Session& session = *staged.catalog().find(order.session_id);
    order.release_at = staged.now() + std::chrono::seconds(*session.release_on_disconnect_seconds);
  }
  const auto release_at = order.release_at;
  staged.update_without_event(std::move(order));
  return release_at;
}

std::optional<Instant> release_if_disconnected(StagedBook& staged, const Order& order) {
  release_if_due(staged, order);
  if (!released_on_disconnect(staged.catalog(), Holding(order)) || !order.release_at) return std::nullopt;
  const Session& session = *staged.catalog().find(order.session_id);
  const Instant left_at = *order.release_at - std::chrono::seconds(*session.release_on_disconnect_seconds);
  const Duration remaining = staged.jump().time_until(*order.release_at, left_at, staged.now());
  if (remaining > 0ms) return staged.now() + remaining;
  Order deserted = order;
  deserted.expires_at = std::min(order.expires_at, staged.now());
  deserted.reason = "disconnected";
  expire(staged, std::move(deserted));
  return std::nullopt;
}

}  // namespace seckill
