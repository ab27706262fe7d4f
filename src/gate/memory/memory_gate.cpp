#include "gate/memory/memory_gate.hpp"

#include <algorithm>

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
      if (!counter) return {cold};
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

  LaneContents contents() const {
    LaneContents contents;
    for (const auto& [product, counter] : counters_) contents.levels.push_back(counter.level);
    for (const auto& [buyer, claim] : claims_) contents.claims.push_back(claim);
    return contents;
  }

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
  }

  void overwrite(const Lane& lane, std::span<const GateLevel> levels) override {
    for (const GateLevel& level : levels) lanes_[lane.session].set(level, true);
  }

  LaneContents inspect(const Lane& lane) override { return lanes_[lane.session].contents(); }

  void keep_only(std::span<const Lane> lanes) override {
    std::map<SessionId, MemoryLane> kept;
    for (const Lane& lane : lanes) kept.insert(lanes_.extract(lane.session));
    lanes_ = std::move(kept);
  }

 private:
  std::map<SessionId, MemoryLane> lanes_;
};

}  // namespace

std::unique_ptr<Gate> make_memory_gate() { return std::make_unique<MemoryGate>(); }

}  // namespace seckill
