// The rules of entering a session: a pass at once, or a place in the line and a pass at one's turn.
#pragma once

#include "sale/state/staged_book.hpp"
#include "sale/values/problem.hpp"

namespace seckill {

constexpr std::int64_t max_line_length = 20'000'000;

struct Admitted {
  Instant until;
};

struct Waiting {
  // Unset before the opening.
  std::optional<std::int64_t> position;
  // Seconds until it is worth asking again.
  std::int64_t retry_after = 1;
  std::int64_t serving = 0;
  // Every unit is held by an unpaid order, and may or may not return.
  bool all_held = false;
};
BOOST_DESCRIBE_STRUCT(Waiting, (), (position, retry_after, serving, all_held))

// The answer needs a commit: the buyer needs a position, or the line is due to open.
struct Undecided {};

using EntryStatus = std::variant<Admitted, Waiting, Undecided>;

// Reads only the committed state.
Result<EntryStatus> entry_status(const Book& book, SessionId session, std::string_view buyer, Instant now);

// Puts the buyer at the back of the line, if they have no position or their turn has expired. Safe to repeat.
Result<> join_line(StagedBook& staged, SessionId session, std::string_view buyer);

// Opens the line if its time has come, and as many turns as the rate and the stock allow.
void advance_line(StagedBook& staged, const Session& session);

}  // namespace seckill
