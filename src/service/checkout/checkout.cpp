#include "service/checkout/checkout.hpp"

#include <algorithm>

namespace seckill {
namespace {

constexpr Duration sweep_interval = 50ms;
constexpr Duration reconcile_interval = 1s;
constexpr Duration reconnect_interval = 200ms;

// Keeps one call to the gate short.
constexpr std::size_t max_batch = 1000;

struct Repeat {
  OrderId id;
};

using Judgement = std::variant<Repeat, Problem, Claim>;

Judgement judge_one(const StagedBook& staged, const Submission& submission) {
  Result<OrderId> repeat = find_repeat(staged.orders_of(submission.buyer), submission.request);
  if (!repeat) return std::move(repeat.error());
  if (*repeat) return Repeat{*repeat};
  Result<Claim> claim = make_claim(staged, submission);
  if (!claim) return std::move(claim.error());
  return std::move(*claim);
}

// Whether an earlier request with the same key could still be pending, although the book refuses this one. That is not
// possible when the refusal is for lack of stock, because the book would still show the pending claim's units as
// available.
bool may_hide_pending(const Submission& submission, Code code) {
  using enum Code;
  constexpr std::array never{sold_out, not_found, not_started, key_reused};
  return submission.request.key != 0 && std::ranges::find(never, code) == never.end();
}

void move_all(Attempts& from, Attempts& to) {
  std::ranges::move(from, std::back_inserter(to));
  from.clear();
}

}  // namespace

Checkout::Checkout(Stores& stores, Gate& gate, std::size_t queue_size)
    : stores_(stores),
      gate_(gate, stores.ledger, stores.clock),
      queue_(queue_size),
      inquiry_quota_(queue_size),
      pending_(stores, gate_, worker_, [this] { changed_ = true; }) {
  stores.ledger.follow([this](const BookUpdate& update) {
    worker_.post([this, changes = update.changes] {
      gate_.note(*changes);
      changed_ = true;
    });
  });
}

void Checkout::start() {
  worker_.start("checkout", [this] { return round(); });
}

void Checkout::drain(Stopwatch::time_point deadline) const {
  while (queue_.used() > 0 && Stopwatch::now() < deadline) std::this_thread::sleep_for(10ms);
  if (queue_.used() > 0) log::warning("stopping with {} queued claims that have no verdict", queue_.used());
}

std::optional<Problem> Checkout::refuse_at_once(const Submission& submission) const {
  if (stores_.ledger.shared()) return std::nullopt;
  Judgement judgement = stores_.ledger.read(
      [&](const Book& book) { return judge_one(StagedBook(book, stores_.clock.now()), submission); });
  Problem* refusal = std::get_if<Problem>(&judgement);
  if (!refusal || may_hide_pending(submission, refusal->code)) return std::nullopt;
  return std::move(*refusal);
}

void Checkout::submit(Submission submission, bool async, PlacedCallback done) {
  Quota::Slot slot = queue_.take();
  if (!slot) return done(refuse(Code::busy));
  auto attempt = std::make_unique<Attempt>(std::move(submission), async, Stopwatch::now() + patience, std::move(done),
                                           std::move(slot), !stores_.ledger.shared());
  worker_.post([this, attempt = std::move(attempt)]() mutable { arrivals_.push_back(std::move(attempt)); });
}

void Checkout::is_queued(std::string buyer, OrderId id, Callback<Result<bool>> done) {
  Inquiry inquiry{std::move(buyer), id, std::move(done), inquiry_quota_.take()};
  if (!inquiry.slot) return inquiry.done(refuse(Code::busy));
  worker_.post([this, inquiry = std::move(inquiry)]() mutable { inquiries_.push_back(std::move(inquiry)); });
}

void Checkout::answer_inquiries() {
  if (inquiries_.empty()) return;
  std::vector<std::string_view> buyers;
  for (const Inquiry& inquiry : inquiries_) buyers.push_back(inquiry.buyer);
  const auto sessions = gate_.sessions_with_claims();
  std::vector<Result<bool>> answers(buyers.size(), sessions ? Result<bool>(false) : refuse(Code::busy));
  for (const SessionId session : sessions.value_or(std::vector<SessionId>())) {
    const auto pending = gate_.find(session, buyers);
    for (std::size_t i = 0; i < answers.size(); ++i) {
      if (answers[i] == false)
        answers[i] = pending ? Result<bool>((*pending)[i].id == inquiries_[i].id) : refuse(Code::busy);
    }
  }
  for (std::size_t i = 0; i < answers.size(); ++i) inquiries_[i].done(std::move(answers[i]));
  inquiries_.clear();
}

void Checkout::reconcile(Reconciled done) {
  worker_.post(
      [this, done = std::move(done)]() mutable { begin_review(GateSync::Scope::everything, std::move(done)); });
}

void Checkout::begin_review(GateSync::Scope scope, Reconciled done) {
  auto review = gate_.begin_review(scope);
  if (!review) return done(refuse(Code::busy));
  continue_review(std::move(*review), std::move(done));
}

// Each step is a separate task, so that purchases are handled between any two steps.
void Checkout::continue_review(GateSync::Review review, Reconciled done) {
  if (!gate_.inspect(review)) return done(refuse(Code::busy));
  const bool needs_current_book = review.finished() || !review.mismatches.empty();
  auto resume = [this, review = std::move(review), done = std::move(done)](bool current) mutable {
    worker_.post([this, current, review = std::move(review), done = std::move(done)]() mutable {
      if (!current) return done(refuse(Code::busy));
      gate_.repair(review);
      if (!review.finished()) return continue_review(std::move(review), std::move(done));
      pending_.take_over(review.claims);
      done(std::move(review.problems));
    });
  };
  if (needs_current_book) return stores_.writer.after_catch_up(std::move(resume));
  resume(true);
}

Duration Checkout::round() {
  const auto now = Stopwatch::now();
  if (now >= next_sweep_) {
    next_sweep_ = now + sweep_interval;
    answer_overdue();
    // The gate can change even when the feed has nothing new.
    changed_ = true;
  }
  if (now >= next_reconcile_ && !std::exchange(reconciling_, true)) {
    begin_review(GateSync::Scope::routine, [this](const auto& problems) {
      reconciling_ = false;
      next_reconcile_ = Stopwatch::now() + (problems ? reconcile_interval : reconnect_interval);
    });
  }
  gate_.flush();
  Attempts attempts;
  if (std::exchange(changed_, false)) move_all(waiting_, attempts);
  move_all(arrivals_, attempts);
  judge(std::move(attempts));
  confirm_refusals();
  answer_inquiries();
  return gate_.has_backlog() ? 1ms : sweep_interval;
}

void Checkout::judge(Attempts attempts) {
  for (std::span rest(attempts); !rest.empty();) {
    const auto batch = rest.first(std::min(rest.size(), max_batch));
    rest = rest.subspan(batch.size());
    std::map<SessionId, Candidates> by_session;
    stores_.ledger.read([&](const Book& book) {
      const StagedBook staged(book, stores_.clock.now());
      for (std::unique_ptr<Attempt>& attempt : batch) {
        Judgement judgement = judge_one(staged, attempt->submission);
        if (Claim* claim = std::get_if<Claim>(&judgement)) {
          claim->id = stores_.ids.next<OrderId>(staged.now());
          Candidates& candidates = by_session[claim->session];
          candidates.claims.push_back(std::move(*claim));
          candidates.attempts.push_back(std::move(attempt));
        } else if (Problem* refusal = std::get_if<Problem>(&judgement)) {
          const Session* session = book.catalog().find(attempt->submission.session);
          refuse_when_sure(std::move(attempt), std::move(*refusal), session && !book.has_all_orders(*session));
        } else {
          answer_with_stored(stores_, *attempt, std::get<Repeat>(judgement).id, true);
        }
      }
    });
    for (auto& [session, candidates] : by_session) admit(session, std::move(candidates));
  }
}

void Checkout::refuse_when_sure(std::unique_ptr<Attempt> attempt, Problem refusal, bool archived) {
  if (archived && attempt->submission.request.key != 0)
    return answer_from_archive(stores_, *attempt, std::move(refusal));
  attempt->must_ask_gate = !attempt->gate_was_asked && may_hide_pending(attempt->submission, refusal.code);
  if (attempt->book_is_current && !attempt->must_ask_gate) return attempt->answer(refuse(std::move(refusal)));
  unsure_.push_back(std::move(attempt));
}

void Checkout::admit(SessionId session, Candidates candidates) {
  const auto admissions = stores_.writer.up() ? gate_.admit(session, candidates.claims) : std::nullopt;
  Candidates admitted;
  admitted.claims.reserve(candidates.claims.size());
  admitted.attempts.reserve(candidates.claims.size());
  for (std::size_t i = 0; i < candidates.claims.size(); ++i) {
    std::unique_ptr<Attempt>& attempt = candidates.attempts[i];
    if (!admissions) {
      attempt->answer(refuse(Code::busy));
    } else if (const Admission& admission = (*admissions)[i]; admission.outcome == Admission::Outcome::admitted) {
      admitted.claims.push_back(std::move(candidates.claims[i]));
      admitted.attempts.push_back(std::move(attempt));
    } else {
      wait_behind(std::move(attempt), admission.other);
    }
  }
  pending_.submit(std::move(admitted.claims), std::move(admitted.attempts));
}

void Checkout::wait_behind(std::unique_ptr<Attempt> attempt, const PendingClaim& pending) {
  const RequestKey& request = attempt->submission.request;
  const bool same_key = request.key != 0 && request.key == pending.request.key;
  if (same_key && request.fingerprint != pending.request.fingerprint) return attempt->answer(refuse(Code::key_reused));
  if (same_key && attempt->async) return attempt->answer(Placed{.id = pending.id, .is_repeat = true});
  attempt->queued_as = same_key ? pending.id : OrderId{};
  waiting_.push_back(std::move(attempt));
}

void Checkout::ask_gate(SessionId session, Attempts attempts) {
  std::vector<std::string_view> buyers;
  for (const auto& attempt : attempts) buyers.push_back(attempt->submission.buyer);
  const auto pending = gate_.find(session, buyers);
  for (std::size_t i = 0; i < attempts.size(); ++i) {
    std::unique_ptr<Attempt>& attempt = attempts[i];
    if (!pending) {
      attempt->answer(refuse(Code::busy));
    } else if ((*pending)[i].request.key == attempt->submission.request.key) {
      wait_behind(std::move(attempt), (*pending)[i]);
    } else {
      attempt->gate_was_asked = true;
      attempt->queued_as = {};
      catching_up_->push_back(std::move(attempt));
    }
  }
}

// Ask the gate first, and read the feed second. A claim leaves the gate only after its commit, so one of the two has
// it.
void Checkout::confirm_refusals() {
  if (unsure_.empty() || catching_up_) return;
  catching_up_.emplace();
  std::map<SessionId, Attempts> to_ask;
  for (auto& attempt : std::exchange(unsure_, {})) {
    (attempt->must_ask_gate ? to_ask[attempt->submission.session] : *catching_up_).push_back(std::move(attempt));
  }
  for (auto& [session, attempts] : to_ask) ask_gate(session, std::move(attempts));
  stores_.writer.after_catch_up([this](bool current) {
    worker_.post([this, current] {
      Attempts caught_up = *std::exchange(catching_up_, std::nullopt);
      for (auto& attempt : caught_up) {
        attempt->book_is_current = true;
        current ? arrivals_.push_back(std::move(attempt)) : attempt->answer(refuse(Code::busy));
      }
    });
  });
}

void Checkout::answer_overdue() {
  const auto now = Stopwatch::now();
  const auto give_up = [&](const std::unique_ptr<Attempt>& attempt) {
    if (attempt->deadline > now) return false;
    attempt->answer(attempt->queued_as ? Result<Placed>(Placed{.id = attempt->queued_as, .is_repeat = true})
                                       : refuse(Code::busy));
    return true;
  };
  std::erase_if(waiting_, give_up);
  std::erase_if(unsure_, give_up);
  if (catching_up_) std::erase_if(*catching_up_, give_up);
  pending_.answer_overdue(now);
}

}  // namespace seckill
