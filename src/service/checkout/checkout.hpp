#pragma once

#include "service/checkout/pending_claims.hpp"

namespace seckill {

// Takes submissions through the rules, the gate and the ledger, in batches, on a thread of its own.
// Any thread may call. Callbacks run on any thread and must be brief.
class Checkout {
 public:
  // A request waits this long for a verdict. Then it is answered `queued` if the gate has admitted its claim, and
  // `busy` if not.
  static constexpr Duration patience = 2s;

  // At most `queue_size` submissions are between arrival and verdict.
  Checkout(Stores& stores, Gate& gate, std::size_t queue_size);

  void start();
  // Waits until `deadline` for the verdicts of admitted claims.
  void drain(Stopwatch::time_point deadline) const;
  void stop() { worker_.stop(); }

  bool gate_up() const { return gate_.up(); }
  std::size_t waiting() const { return queue_.used(); }

  // Returns a refusal if the book is enough to be sure of it. Most requests in a rush end here.
  std::optional<Problem> refuse_at_once(const Submission& submission) const;

  void submit(Submission submission, bool async, PlacedCallback done);

  void is_queued(std::string buyer, OrderId id, Callback<Result<bool>> done);

  // Compares the whole gate with the ledger in short steps, repairs it, and says what was wrong.
  using Reconciled = Callback<Result<std::vector<std::string>>>;
  void reconcile(Reconciled done);

 private:
  struct Candidates {
    std::vector<Claim> claims;
    Attempts attempts;
  };

  struct Inquiry {
    std::string buyer;
    OrderId id;
    Callback<Result<bool>> done;
    Quota::Slot slot;
  };

  Duration round();
  void answer_inquiries();
  void begin_review(GateSync::Scope scope, Reconciled done);
  void continue_review(GateSync::Review review, Reconciled done);
  void judge(Attempts attempts);
  void refuse_when_sure(std::unique_ptr<Attempt> attempt, Problem refusal, bool archived);
  void admit(SessionId session, Candidates candidates);
  void wait_behind(std::unique_ptr<Attempt> attempt, const PendingClaim& pending);
  void ask_gate(SessionId session, Attempts attempts);
  void confirm_refusals();
  void answer_overdue();

  Stores& stores_;
  GateSync gate_;
  Quota queue_;
  Quota inquiry_quota_;
  std::vector<Inquiry> inquiries_;
  // To be judged in the next round.
  Attempts arrivals_;
  // These wait for the verdicts of pending claims. They are judged again when something has changed.
  Attempts waiting_;
  // These were refused by a book that may be out of date. The second list has those for which a catch-up has begun.
  Attempts unsure_;
  std::optional<Attempts> catching_up_;
  bool changed_ = false;
  bool reconciling_ = false;
  Stopwatch::time_point next_sweep_;
  Stopwatch::time_point next_reconcile_;
  PendingClaims pending_;
  Worker worker_;
};

}  // namespace seckill
