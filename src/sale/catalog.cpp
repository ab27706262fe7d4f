#include "sale/catalog.hpp"

#include <algorithm>

namespace seckill {

const Product* Catalog::find(SessionId session, std::string_view sku) const {
  const auto* by_sku = lookup(products_by_sku_, session);
  const ProductId* id = by_sku ? lookup(*by_sku, sku) : nullptr;
  return id ? find(*id) : nullptr;
}

const Session* Catalog::find_published(SessionId id) const {
  const Session* session = find(id);
  return session && session->published ? session : nullptr;
}

std::vector<const Session*> Catalog::sessions_of(ActivityId activity) const {
  std::vector<const Session*> found;
  if (const auto* ids = lookup(sessions_by_activity_, activity)) {
    for (const SessionId id : *ids) found.push_back(find(id));
  }
  return found;
}

std::vector<const Product*> Catalog::products_of(SessionId session) const {
  std::vector<const Product*> found;
  if (const auto* by_sku = lookup(products_by_sku_, session)) {
    for (const auto& [sku, id] : *by_sku) found.push_back(find(id));
  }
  std::ranges::sort(found, {}, &Product::id);
  return found;
}

std::vector<const Session*> Catalog::live_sessions() const {
  std::vector<const Session*> found;
  found.reserve(live_.size());
  for (const SessionId id : live_) found.push_back(find(id));
  return found;
}

bool Catalog::is_paused(const Session& session) const {
  return !selling || !session.enabled || !activity_of(session).enabled;
}

SessionStatus Catalog::status_at(const Session& session, Instant now) const {
  if (session.cancelled) return SessionStatus::cancelled;
  if (!session.published) return SessionStatus::draft;
  if (now < session.starts_at) return SessionStatus::pending;
  if (now >= session.ends_at) return SessionStatus::ended;
  return stock_of(session.id).available > 0 ? SessionStatus::active : SessionStatus::sold_out;
}

ActivityStatus Catalog::status_at(const Activity& activity, Instant now) const {
  bool any_begun = false;
  bool any_to_come = false;
  for (const Session* session : sessions_of(activity.id)) {
    if (!session->published) continue;
    any_begun |= now >= session->starts_at && !session->cancelled;
    any_to_come |= !session->over_at(now);
  }
  if (any_to_come) return any_begun ? ActivityStatus::active : ActivityStatus::pending;
  const bool any_published = std::ranges::any_of(sessions_of(activity.id), &Session::published);
  return any_published ? ActivityStatus::ended : ActivityStatus::pending;
}

void Catalog::put(const Activity& activity) { activities_[activity.id] = activity; }

void Catalog::put(const Session& session) {
  sessions_[session.id] = session;
  sessions_by_activity_[session.activity_id].insert(session.id);
  products_by_sku_.try_emplace(session.id);
  stock_.try_emplace(session.id);
  has_archive_ |= session.archived;
  if (session.published && !session.archived) {
    live_.insert(session.id);
  } else {
    live_.erase(session.id);
  }
}

void Catalog::put(const Product& product) {
  if (find(product.id)) remove(product.id);
  products_[product.id] = product;
  count(product, +1);
  products_by_sku_.at(product.session_id)[product.sku] = product.id;
}

void Catalog::put(const StockLevel& level) {
  Product& product = products_.at(level.id);
  count(product, -1);
  product.level = level;
  product.stock = level.stock;
  count(product, +1);
}

void Catalog::count(const Product& product, Units sign) {
  SessionStock& stock = stock_.at(product.session_id);
  stock.available += sign * product.level.available();
  if (product.enabled) stock.buyable += sign * product.level.available();
  stock.held += sign * product.level.held;
  stock.sold += sign * product.level.sold;
}

void Catalog::remove(ActivityId id) {
  sessions_by_activity_.erase(id);
  activities_.erase(id);
}

void Catalog::remove(SessionId id) {
  sessions_by_activity_.at(sessions_.at(id).activity_id).erase(id);
  products_by_sku_.erase(id);
  stock_.erase(id);
  live_.erase(id);
  sessions_.erase(id);
}

void Catalog::remove(ProductId id) {
  const Product& product = products_.at(id);
  products_by_sku_.at(product.session_id).erase(product.sku);
  count(product, -1);
  products_.erase(id);
}

}  // namespace seckill
