#include "service/gate_keeper.hpp"

#include <algorithm>

namespace seckill {
namespace {

GateLevel gate_level(const Product& product) { return {product.id, product.level.available(), product.level.revision}; }

std::optional<Lane> lane_at(const Session& session, Instant now) {
  const Duration left = session.ends_at + archive_delay - now;
  if (!session.published || now < session.starts_at - lock_lead || left <= 0ms) return std::nullopt;
  return Lane{session.activity_id, session.id, left};
}

}  // namespace

template <class Action>
bool GateKeeper::attempt(Action action) {
  try {
    action();
    reachable_ = true;
    return true;
  } catch (const GateError& fault) {
    reachable_ = dynamic_cast<const GateFull*>(&fault) != nullptr;
    health_.failed(fault);
    return false;
  }
}

std::optional<std::vector<Admission>> GateKeeper::admit(SessionId session, std::span<const Claim> claims) {
  const auto lane = lane_of(session);
  if (!lane || !up()) return std::nullopt;
  std::vector<Admission> admissions;
  if (!attempt([&] { admissions = gate_.admit(*lane, claims); })) return std::nullopt;
  if (std::ranges::count(admissions, Admission::Outcome::cold, &Admission::outcome) > 0) {
    attempt([&] { gate_.advance(*lane, levels_of(session), {}); });
  }
  return admissions;
}

std::optional<std::vector<PendingClaim>> GateKeeper::find(SessionId session, std::span<const std::string_view> buyers) {
  std::vector<PendingClaim> found(buyers.size());
  const auto lane = lane_of(session);
  if (lane && (!reachable_ || !attempt([&] { found = gate_.find(*lane, buyers); }))) return std::nullopt;
  return found;
}

std::vector<Lane> GateKeeper::warm_lanes() const {
  return ledger_.read([&](const Book& book) {
    std::vector<Lane> lanes;
    for (const Session* session : book.catalog().live_sessions()) {
      if (const auto lane = lane_at(*session, clock_.now())) lanes.push_back(*lane);
    }
    return lanes;
  });
}

void GateKeeper::note(const Changes& changes) {
  ledger_.read([&](const Book& book) {
    const auto note_product = [&](const Product* product) {
      if (product) news_[product->session_id].products.insert(product->id);
    };
    for (const Change& change : changes) {
      note_product(changed_product(book.catalog(), change));
      if (const auto* session = std::get_if<Session>(&change)) {
        std::ranges::for_each(book.catalog().products_of(session->id), note_product);
      }
    }
  });
}

void GateKeeper::note_decided(std::shared_ptr<const std::vector<Claim>> claims) {
  for (const Claim& claim : *claims) {
    News& news = news_[claim.session];
    news.decided.push_back(&claim);
    // A claim never leaves the gate ahead of the level that counts it, whichever node committed it.
    for (const Portion& portion : claim.portions) news.products.insert(portion.product);
  }
  decided_.push_back(std::move(claims));
}

// What cannot be passed on now is left to `repair`, and to the takeover of overdue claims.
void GateKeeper::flush() {
  for (const auto& entry : news_) {
    const News& news = entry.second;
    const auto lane = lane_of(entry.first);
    if (!lane || !reachable_) continue;
    std::vector<GateLevel> levels;
    ledger_.read([&](const Book& book) {
      for (const ProductId id : news.products) {
        if (const Product* product = book.catalog().find(id)) levels.push_back(gate_level(*product));
      }
    });
    attempt([&] { gate_.advance(*lane, levels, news.decided); });
  }
  news_.clear();
  decided_.clear();
}

std::optional<GateKeeper::Contents> GateKeeper::inspect() {
  const std::vector<Lane> lanes = warm_lanes();
  if (attempt([&] { gate_.keep_only(lanes); })) health_.succeeded();
  Contents contents;
  const bool answered = reachable_ && attempt([&] {
                          for (const Lane& lane : lanes) contents.emplace_back(lane, gate_.inspect(lane));
                        });
  return answered ? std::optional(std::move(contents)) : std::nullopt;
}

std::vector<std::string> GateKeeper::repair(const Contents& contents) {
  std::vector<std::string> problems;
  for (const auto& entry : contents) {
    const Lane& lane = entry.first;
    FlatMap<ProductId, GateLevel> in_gate;
    for (const GateLevel& level : entry.second.levels) in_gate[level.product] = level;
    std::vector<GateLevel> behind;
    std::vector<GateLevel> wrong;
    for (const GateLevel& level : levels_of(lane.session)) {
      const GateLevel* had = lookup(in_gate, level.product);
      if (!had || had->revision < level.revision) {
        behind.push_back(level);
      } else if (*had != level) {
        wrong.push_back(level);
        problems.push_back(fmt::format("the gate had {} of product {} at revision {}, and the ledger {} at {}",
                                       had->available, level.product.text(), had->revision, level.available,
                                       level.revision));
        log::warning("repairing: {}", problems.back());
      }
    }
    if (!behind.empty() && reachable_) attempt([&] { gate_.advance(lane, behind, {}); });
    if (!wrong.empty() && reachable_) attempt([&] { gate_.overwrite(lane, wrong); });
  }
  return problems;
}

std::optional<Lane> GateKeeper::lane_of(SessionId session) const {
  return ledger_.read([&](const Book& book) {
    const Session* found = book.catalog().find(session);
    return found ? lane_at(*found, clock_.now()) : std::nullopt;
  });
}

std::vector<GateLevel> GateKeeper::levels_of(SessionId session) const {
  return ledger_.read([&](const Book& book) {
    std::vector<GateLevel> levels;
    for (const Product* product : book.catalog().products_of(session)) levels.push_back(gate_level(*product));
    return levels;
  });
}

}  // namespace seckill
