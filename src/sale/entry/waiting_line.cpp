#include "sale/entry/waiting_line.hpp"

#include <algorithm>
#include <boost/endian/conversion.hpp>

namespace seckill {

Ticket WaitingLine::ticket_of(std::string_view buyer) const {
  const crypto::Digest digest = key_.sign(buyer);
  const auto* bytes = reinterpret_cast<const unsigned char*>(digest.bytes.data());
  return {boost::endian::load_big_u64(bytes), boost::endian::load_big_u64(bytes + sizeof(std::uint64_t))};
}

std::optional<std::int64_t> WaitingLine::position_of(Ticket ticket) const {
  if (const std::int64_t* position = lookup(late_, ticket)) return *position;
  if (early_.empty()) return std::nullopt;
  const std::vector<Ticket>& bucket = early_[bucket_of(ticket)];
  const auto found = std::ranges::lower_bound(bucket, ticket);
  if (found == bucket.end() || *found != ticket) return std::nullopt;
  return opened_ ? before_bucket_[bucket_of(ticket)] + (found - bucket.begin()) + 1 : 0;
}

std::optional<Instant> WaitingLine::turn_ends(std::int64_t position, Instant now) const {
  const auto round = round_of(position);
  if (!round || time_left(rounds_[*round], now) <= 0ms) return std::nullopt;
  const bool* given_up = lookup(rounds_[*round].used, position);
  return given_up && *given_up ? std::nullopt : std::optional(now + time_left(rounds_[*round], now));
}

std::int64_t WaitingLine::open_turns(Instant now) const {
  std::int64_t open = 0;
  for (const Round& round : rounds_) {
    if (time_left(round, now) > 0ms) open += round.turns.through - round.first + 1 - std::ssize(round.used);
  }
  return open;
}

void WaitingLine::apply(const LineChange& change) {
  ++revision_;
  if (!change.early.empty()) early_.resize(std::size_t{1} << bucket_bits);
  for (const Ticket ticket : change.early) {
    std::vector<Ticket>& bucket = early_[bucket_of(ticket)];
    bucket.insert(std::ranges::lower_bound(bucket, ticket), ticket);
    ++length_;
  }
  if (change.opens) {
    opened_ = true;
    std::int64_t before = 0;
    for (const auto& bucket : early_) {
      before_bucket_.push_back(before);
      before += std::ssize(bucket);
    }
  }
  for (const Ticket ticket : change.late) {
    // Mark the old turn as used here. After a restart, the order that gave it up is no longer found at that position.
    const std::int64_t left = position_of(ticket).value_or(0);
    if (const auto round = round_of(left)) rounds_[*round].used[left] = true;
    late_[ticket] = ++length_;
  }
  if (change.paused_at) paused_at_ = change.paused_at;
  if (change.resumed_at) resume(*change.resumed_at);
  for (const Turns& turns : change.turns) {
    while (!rounds_.empty() && rounds_.front().turns.expires_at <= turns.opened_at) rounds_.pop_front();
    rounds_.push_back({latest_.through + 1, turns});
    latest_ = turns;
    last_moved_at_ = turns.opened_at;
  }
}

// The clock may have been set back, so times that are later than `now` are moved back to `now`.
void WaitingLine::resume(Instant now) {
  for (Round& round : rounds_) {
    round.turns.expires_at = now + time_left(round, now);
    round.turns.opened_at = std::min(round.turns.opened_at, now);
  }
  latest_.paced_until = std::min(latest_.paced_until, std::chrono::microseconds(now.time_since_epoch()).count());
  paused_at_.reset();
  last_moved_at_ = now;
}

void WaitingLine::note_order(std::string_view buyer, Instant created_at, bool given_up) {
  if (rounds_.empty()) return;
  const std::int64_t position = position_of(ticket_of(buyer)).value_or(0);
  const auto round = round_of(position);
  if (round && created_at >= rounds_[*round].turns.opened_at) rounds_[*round].used[position] |= given_up;
}

std::optional<std::size_t> WaitingLine::round_of(std::int64_t position) const {
  const auto found =
      std::ranges::lower_bound(rounds_, position, {}, [](const Round& round) { return round.turns.through; });
  if (found == rounds_.end() || position < found->first) return std::nullopt;
  return found - rounds_.begin();
}

}  // namespace seckill
