#include "gate/memory/memory_gate.hpp"

#include <algorithm>
#include <set>

namespace seckill {
namespace {

class MemoryLane {
 public:
  Admission admit(const Claim& claim) {
    using enum Admission::Outcome;
    if (const PendingClaim other = find(claim.buyer); other.id) {
      return other.id == claim.id ? Admission{admitted} : Admission{buyer_pending, other};
    }
    for (const Portion& portion : claim.portions) {
      const Counter* counter = lookup(counters_, portion.product);
      if (!counter) return {level_missing};
      if (counter->level.available - counter->pending < portion.units) return {contended};
    }
    for (const Portion& portion : claim.portions) counters_[portion.product].pending += portion.units;
    claims_.emplace(claim.buyer, claim);
    return {admitted};
  }

  PendingClaim find(std::string_view buyer) const {
    const Claim* claim = lookup(claims_, buyer);
    return claim ? PendingClaim{claim->id, claim->request} : PendingClaim{};
  }

  void set(const GateLevel& level, bool even_if_older) {
    GateLevel& known = counters_[level.product].level;
    if (even_if_older || level.revision >= known.revision) known = level;
  }

  void drop(const Claim& claim) {
    const auto found = claims_.find(claim.buyer);
    if (found == claims_.end() || found->second.id != claim.id) return;
    for (const Portion& portion : claim.portions) counters_[portion.product].pending -= portion.units;
    claims_.erase(found);
  }

  const GateLevel* level_of(ProductId product) const {
    const Counter* counter = lookup(counters_, product);
    return counter ? &counter->level : nullptr;
  }

  const TextMap<Claim>& claims() const { return claims_; }

 private:
  struct Counter {
    GateLevel level;
    Units pending = 0;
  };

  FlatMap<ProductId, Counter> counters_;
  TextMap<Claim> claims_;
};

class MemoryGate final : public Gate {
 public:
  std::vector<Admission> admit(const Lane& lane, std::span<const Claim> claims) override {
    MemoryLane& state = lanes_[lane.session];
    std::vector<Admission> admissions;
    admissions.reserve(claims.size());
    for (const Claim& claim : claims) admissions.push_back(state.admit(claim));
    if (!state.claims().empty()) with_claims_.insert(lane.session);
    return admissions;
  }

  std::vector<PendingClaim> find(const Lane& lane, std::span<const std::string_view> buyers) override {
    const MemoryLane& state = lanes_[lane.session];
    std::vector<PendingClaim> found;
    found.reserve(buyers.size());
    for (const std::string_view buyer : buyers) found.push_back(state.find(buyer));
    return found;
  }

  void advance(const Lane& lane, std::span<const GateLevel> levels, std::span<const Claim* const> decided) override {
    MemoryLane& state = lanes_[lane.session];
    for (const GateLevel& level : levels) state.set(level, false);
    for (const Claim* claim : decided) state.drop(*claim);
    if (state.claims().empty()) with_claims_.erase(lane.session);
  }

  void overwrite(const Lane& lane, std::span<const GateLevel> levels) override {
    for (const GateLevel& level : levels) lanes_[lane.session].set(level, true);
  }

  std::vector<GateLevel> levels(const Lane& lane, std::span<const ProductId> products) override {
    const MemoryLane& state = lanes_[lane.session];
    std::vector<GateLevel> found;
    for (const ProductId product : products) {
      if (const GateLevel* level = state.level_of(product)) found.push_back(*level);
    }
    return found;
  }

  std::vector<Claim> recount(const Lane& lane) override {
    std::vector<Claim> claims;
    for (const auto& [buyer, claim] : lanes_[lane.session].claims()) claims.push_back(claim);
    return claims;
  }

  std::vector<SessionId> sessions_with_claims() override { return {with_claims_.begin(), with_claims_.end()}; }

  void keep_only(std::span<const Lane> lanes) override {
    std::map<SessionId, MemoryLane> kept;
    for (const Lane& lane : lanes) kept.insert(lanes_.extract(lane.session));
    lanes_ = std::move(kept);
    std::erase_if(with_claims_, [&](SessionId session) { return !lanes_.contains(session); });
  }

 private:
  std::map<SessionId, MemoryLane> lanes_;
  std::set<SessionId> with_claims_;
};

}  // namespace

std::unique_ptr<Gate> make_memory_gate() { return std::make_unique<MemoryGate>(); }

}  // namespace seckill
