#pragma once

#include "base/health.hpp"
#include "gate/gate.hpp"
#include "ledger/ledger.hpp"

namespace seckill {

// Keeps the gate in step with the book: warms a session before it opens, follows the feed, and mends what is lost or
// wrong. Any thread may ask `up`; the rest is for the one thread that uses the gate. No call throws GateError.
class GateKeeper {
 public:
  using Contents = std::vector<std::pair<Lane, LaneContents>>;

  GateKeeper(Gate& gate, const Ledger& ledger, const Clock& clock) : gate_(gate), ledger_(ledger), clock_(clock) {}

  bool up() const { return health_.up(); }

  // Unset when the gate does not answer. A cold lane is warmed for the next try.
  std::optional<std::vector<Admission>> admit(SessionId session, std::span<const Claim> claims);
  std::optional<std::vector<PendingClaim>> find(SessionId session, std::span<const std::string_view> buyers);

  // The sessions that can have claims pending: from 30 minutes before they start until a day after they end.
  std::vector<Lane> warm_lanes() const;

  // These two are passed on by `flush`. The book must already show the changes and the claims' verdicts.
  void note(const Changes& changes);
  void note_decided(std::shared_ptr<const std::vector<Claim>> claims);
  void flush();

  std::optional<Contents> inspect();

  // Makes the gate agree with the book, which must have caught up since `contents` were read.
  // Returns what was wrong, as opposed to missing or a little behind.
  std::vector<std::string> repair(const Contents& contents);

 private:
  struct News {
    std::set<ProductId> products;
    std::vector<const Claim*> decided;
  };

  template <class Action>
  bool attempt(Action action);
  std::optional<Lane> lane_of(SessionId session) const;
  std::vector<GateLevel> levels_of(SessionId session) const;

  Gate& gate_;
  const Ledger& ledger_;
  const Clock& clock_;
  Health health_{"gate"};
  // A gate that is full is down, but reachable.
  bool reachable_ = true;
  std::map<SessionId, News> news_;
  std::vector<std::shared_ptr<const std::vector<Claim>>> decided_;
};

}  // namespace seckill
