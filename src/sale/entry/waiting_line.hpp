// A session's waiting line.
#pragma once

#include <deque>

#include "crypto/primitives.hpp"
#include "sale/catalog/catalog.hpp"

namespace seckill {

// The first half of HMAC-SHA256(seed, buyer). It identifies the buyer in the line, and early arrivals are sorted by it.
struct Ticket {
  std::uint64_t high = 0;
  std::uint64_t low = 0;

  auto operator<=>(const Ticket&) const = default;
  friend std::size_t hash_value(Ticket ticket) { return ticket.low; }
};

// A batch of turns. It covers the positions after the previous batch, up to and including `through`.
struct Turns {
  std::int64_t through = 0;
  Instant opened_at;
  Instant expires_at;
  // The time, in microseconds, up to which the session's admission rate has been used.
  std::int64_t paced_until = 0;
};

// What one commit does to a line, in the order of the members.
struct LineChange {
  SessionId session;
  std::vector<Ticket> early;
  // Fixes the early arrivals' positions, and makes the seed public.
  bool opens = false;
  // Each ticket takes the next position, and loses any position that it had.
  std::vector<Ticket> late;
  // Open turns do not expire between these two times. Setting both keeps the turns' remaining time across a clock jump.
  std::optional<Instant> paused_at;
  std::optional<Instant> resumed_at;
  std::vector<Turns> turns;
};

class WaitingLine {
 public:
  explicit WaitingLine(std::string_view seed) : key_(seed) {}

  Ticket ticket_of(std::string_view buyer) const;

  bool opened() const { return opened_; }
  bool paused() const { return paused_at_.has_value(); }
  std::int64_t length() const { return length_; }
  // The number of changes applied so far.
  std::int64_t revision() const { return revision_; }
  // Its `through` is the position being served.
  const Turns& latest_turns() const { return latest_; }
  // When it last opened turns or resumed.
  Instant last_moved_at() const { return last_moved_at_; }
  // The number of positions whose turn has not come.
  std::int64_t waiting() const { return length_ - latest_.through; }

  // Zero for an early arrival before the line opens. Unset for a ticket that is not in the line.
  std::optional<std::int64_t> position_of(Ticket ticket) const;

  // Unset if the turn has not come, has expired, or led to an order that was given up.
  std::optional<Instant> turn_ends(std::int64_t position, Instant now) const;

  // The number of turns that have neither expired nor led to an order.
  std::int64_t open_turns(Instant now) const;

  void apply(const LineChange& change);
  // Safe to repeat.
  void note_order(std::string_view buyer, Instant created_at, bool given_up);

 private:
  struct Round {
    std::int64_t first = 0;
    Turns turns;
    // The positions that have led to an order, and whether one was given up.
    std::map<std::int64_t, bool> used;
  };

  // Early tickets are inserted in sorted order into small buckets, so opening the line only has to add up the bucket
  // sizes.
  static constexpr int bucket_bits = 14;
  static std::size_t bucket_of(Ticket ticket) { return ticket.high >> (64 - bucket_bits); }

  Duration time_left(const Round& round, Instant now) const {
    return round.turns.expires_at - paused_at_.value_or(now);
  }
  void resume(Instant now);
  // An index into `rounds_`.
  std::optional<std::size_t> round_of(std::int64_t position) const;

  crypto::Hmac key_;
  bool opened_ = false;
  std::int64_t length_ = 0;
  std::int64_t revision_ = 0;
  std::vector<std::vector<Ticket>> early_;
  std::vector<std::int64_t> before_bucket_;
  FlatMap<Ticket, std::int64_t> late_;
  Turns latest_;
  Instant last_moved_at_;
  std::optional<Instant> paused_at_;
  // The rounds that may still have open turns.
  std::deque<Round> rounds_;
};

}  // namespace seckill
