#pragma once

#include "base/health.hpp"
#include "gate/gate.hpp"
#include "ledger/ledger.hpp"
#include "service/checkout/product_queue.hpp"

namespace seckill {

// Keeps the gate in step with the book: warms a session before it opens, follows the feed, and repairs what is lost or
// wrong. Its work follows what changes and what buyers ask for, and is done in short steps, whatever the catalog's
// size. Any thread may ask `up`; the rest is for the one thread that uses the gate. No call throws GateError.
class GateSync {
 public:
  enum class Scope {
    // Pending claims, whatever has kept a buyer out since the last time, and the next few levels in rotation.
    routine,
    everything,
  };

  // One comparison of the gate with the book.
  struct Review {
    ProductQueue to_compare;
    std::set<SessionId> to_recount;
    // Levels in the gate that are wrong, unless the book is behind.
    std::map<SessionId, std::vector<GateLevel>> doubts;
    std::vector<Claim> claims;
    // What was wrong, as opposed to missing or a little behind.
    std::vector<std::string> problems;

    bool finished() const { return to_compare.empty() && to_recount.empty(); }
  };

  GateSync(Gate& gate, const Ledger& ledger, const Clock& clock) : gate_(gate), ledger_(ledger), clock_(clock) {}

  bool up() const { return health_.up(); }

  // Unset when the gate does not answer. A level that the gate lacks is sent on the way.
  std::optional<std::vector<Admission>> admit(SessionId session, std::span<const Claim> claims);
  std::optional<std::vector<PendingClaim>> find(SessionId session, std::span<const std::string_view> buyers);
  std::optional<std::vector<SessionId>> sessions_with_claims();

  // These two are passed on by `flush`. The book must already show the changes and the claims' verdicts.
  void note(const Changes& changes);
  void note_decided(std::shared_ptr<const std::vector<Claim>> claims);
  // Passes on every verdict, and one step's worth of other levels. `has_backlog` says whether more are waiting.
  void flush();
  bool has_backlog() const { return reachable_ && !(changed_.empty() && to_warm_.empty()); }

  // Unset when the gate does not answer. Also finds out whether it is back, and which sessions are due to be warmed.
  std::optional<Review> begin_review(Scope scope);
  // Takes one step. False when the gate does not answer.
  bool inspect(Review& review);
  // Settles the doubts. The book must have caught up since they arose.
  void repair(Review& review);

 private:
  class Budget;

  struct Verdicts {
    std::set<ProductId> products;
    std::vector<const Claim*> claims;
  };

  template <class Action>
  bool attempt(Action action);
  template <class Action>
  bool attempt_in(SessionId session, Action action);

  void send(ProductQueue& queue, Budget& budget);
  void compare(const Lane& lane, std::span<const ProductId> products, Review& review);
  void queue_newly_warm(std::span<const Lane> lanes);
  ProductQueue::Batch take(ProductQueue& queue, Budget& budget) const;
  // The sessions that can have claims pending: from 30 minutes before they start until a day after they end.
  std::vector<Lane> warm_lanes() const;
  std::optional<Lane> lane_of(SessionId session) const;
  std::vector<GateLevel> levels_in_book(const auto& products) const;

  Gate& gate_;
  const Ledger& ledger_;
  const Clock& clock_;
  Health health_{"gate"};
  // A gate that is full is down, but reachable.
  bool reachable_ = true;
  std::map<SessionId, Verdicts> verdicts_;
  std::vector<std::shared_ptr<const std::vector<Claim>>> decided_;
  ProductQueue changed_;
  ProductQueue to_warm_;
  std::set<SessionId> warm_;
  // Gathers what the gate has kept buyers from, or has failed at.
  Review next_review_;
  ProductQueue rotation_;
};

}  // namespace seckill
