#include "service/checkout/pending_claims.hpp"

#include <algorithm>

namespace seckill {
namespace {

constexpr Duration takeover_age = 3s;
constexpr std::size_t takeover_batch = 1000;

}  // namespace

void Flights::launch(std::vector<Claim> claims, Attempts attempts) {
  if (claims.empty()) return;
  const auto flight = std::make_shared<Flight>(std::move(claims), std::move(attempts));
  const auto place = flights_.insert(flights_.end(), flight);

  // The id of a queued claim is a promise, so first learn what other nodes have just done.
  if (std::ranges::any_of(flight->attempts, &Attempt::async)) {
    stores_.writer.after_catch_up([this, flight](bool current) {
      if (!current) return;
      home_.post([this, flight] {
        for (std::size_t i = 0; i < flight->attempts.size(); ++i) {
          if (flight->attempts[i]->async && may_win(flight->claims[i]))
            answer_queued(*flight->attempts[i], flight->claims[i]);
        }
      });
    });
  }

  stores_.writer.decide(flight->claims, [this, place](std::vector<Verdict> verdicts, SharedChanges changes) {
    home_.post([this, place, verdicts = std::move(verdicts), changes = std::move(changes)] {
      const std::shared_ptr<Flight> decided = std::move(*place);
      flights_.erase(place);
      land(*decided, verdicts, *changes);
      gate_.note_decided({decided, &decided->claims});
      landed_();
    });
  });
}

void Flights::land(Flight& flight, const std::vector<Verdict>& verdicts, const Changes& changes) {
  for (std::size_t i = 0; i < flight.attempts.size(); ++i) {
    Attempt& attempt = *flight.attempts[i];
    const auto& [outcome, change] = verdicts[i];
    if (!outcome) {
      attempt.answer(refuse(outcome.error()));
    } else if (!change) {
      answer_with_stored(stores_, attempt, *outcome, *outcome != flight.claims[i].id);
    } else {
      attempt.answer(Placed{*outcome, attempt.async ? nullptr : &std::get<OrderEvent>(changes[*change]).order});
    }
  }
  flight.attempts.clear();
}

void Flights::take_over(std::span<const Claim> pending) {
  // One from the future was admitted before the clock was set back.
  const auto is_old = [now = stores_.clock.now()](const Claim& claim) {
    return abs(now - claim.admitted_at) > takeover_age;
  };
  std::map<OrderId, const Claim*> overdue;
  for (const Claim& claim : pending) {
    if (is_old(claim)) overdue[claim.id] = &claim;
  }
  // While this node has overdue claims in hand, the ledger is slow, and more work would not help it.
  const auto is_overdue = [&](const auto& flight) { return is_old(flight->claims.front()); };
  if (overdue.empty() || std::ranges::any_of(flights_, is_overdue)) return;
  log::info("taking over {} claims that have waited over {} ms", overdue.size(), takeover_age.count());
  std::vector<Claim> claims;
  for (const auto& [id, claim] : overdue) {
    claims.push_back(*claim);
    if (claims.size() == takeover_batch) launch(std::exchange(claims, {}), {});
  }
  launch(std::move(claims), {});
}

void Flights::answer_overdue(Stopwatch::time_point now) {
  for (const auto& flight : flights_) {
    for (std::size_t i = 0; i < flight->attempts.size(); ++i) {
      if (flight->attempts[i]->deadline <= now) answer_queued(*flight->attempts[i], flight->claims[i]);
    }
  }
}

bool Flights::may_win(const Claim& claim) const {
  return stores_.ledger.read(
      [&](const Book& book) { return check_claim(Draft(book, stores_.clock.now()), claim).has_value(); });
}

void Flights::answer_queued(Attempt& attempt, const Claim& claim) {
  if (!attempt.done) return;
  const Result<OrderId> repeat = stores_.ledger.read(
      [&](const Book& book) { return find_repeat({book.holdings(claim.buyer), nullptr}, claim.request); });
  if (!repeat) return attempt.answer(refuse(repeat.error()));
  if (*repeat && *repeat != claim.id) return answer_with_stored(stores_, attempt, *repeat, true);
  attempt.answer(Placed{claim.id});
}

}  // namespace seckill
