#include "sale/entry/waiting_room.hpp"

#include <algorithm>

#include "sale/buying/claim.hpp"

namespace seckill {
namespace {

using std::chrono::microseconds;
using std::chrono::seconds;

constexpr std::int64_t longest_poll_seconds = 30;

// Unused admission rate accumulates for at most this long. That covers the gap between timer ticks, but allows no large
// burst.
constexpr microseconds max_burst_time = 250ms;

// Opening a line cannot be undone. If the clock jumps past the session's start, the line waits this long before it
// opens.
constexpr Duration wait_after_jump = 1min;

// The clocks of many nodes differ by less than this.
constexpr Duration clock_tolerance = 1s;

// Buyers near the front poll more often than those at the back. Everyone polls several times within the length of a
// turn.
std::int64_t poll_seconds(const Session& session, std::int64_t seconds_to_go) {
  const std::int64_t longest = std::clamp<std::int64_t>(session.pass_seconds / 4, 1, longest_poll_seconds);
  return std::clamp<std::int64_t>(seconds_to_go, 1, longest);
}

Result<const Session*> check_entry(const Book& book, SessionId id, std::string_view buyer, Instant now) {
  const Catalog& catalog = book.catalog();
  const Session* session = catalog.find_published(id);
  if (!session) return no_published_session();
  const bool queues = session->entry == Entry::queue;
  TRY(check_open(catalog, *session, queues ? std::max(now, session->starts_at) : now));
  if (catalog.blocks.contains(buyer)) return refuse(Code::blocked);
  const SessionStock& stock = catalog.stock_of(id);
  if (queues && catalog.has_begun(*session, now) && stock.available + stock.held == 0) {
    return refuse({.code = Code::sold_out, .may_return = false});
  }
  if (catalog.shows_paused(*session, now)) return refuse(Code::paused);
  return session;
}

bool has_place(const WaitingLine& line, std::optional<std::int64_t> position, Instant now) {
  return position && (*position == 0 || *position > line.latest_turns().through || line.turn_ends(*position, now));
}

bool due_to_open(const Session& session, const WaitingLine& line, Instant now) {
  return !line.opened() && now >= session.starts_at;
}

bool may_open(const StagedBook& staged, const Session& session) {
  const Instant now = staged.now();
  // An edit has moved the end into the past, which may be a mistake.
  if (now >= session.ends_at && now < session.kept_from()) return false;
  if (staged.jump().undo(now) >= session.starts_at) return true;
  return now >= session.starts_at && !session.over_at(now) && now >= staged.jump().jumped_to + wait_after_jump;
}

// After a clock jump in either direction, gives open turns the time that they had left, and returns true. The caller
// must then make no other change to the line in this commit, because the turns are correct only once this change is
// applied.
bool adjust_turns_for_clock_jump(StagedBook& staged, const Session& session) {
  const WaitingLine& line = staged.book().line(session.id);
  const Instant now = staged.now();
  const Instant moved_at = line.last_moved_at();
  const bool went_back = now < moved_at - clock_tolerance;
  const bool went_forward = staged.jump() && moved_at < staged.jump().jumped_to;
  if (line.latest_turns().through == 0 || line.paused() || (!went_back && !went_forward)) return false;
  LineChange& change = staged.change_line(session.id);
  change.paused_at = went_back ? moved_at : std::max(moved_at, staged.jump().undo(now));
  change.resumed_at = now;
  return true;
}

}  // namespace

Result<EntryStatus> entry_status(const Book& book, SessionId id, std::string_view buyer, Instant now) {
  const auto checked = check_entry(book, id, buyer, now);
  if (!checked) return refuse(checked.error());
  const Session& session = **checked;
  if (session.entry != Entry::queue) return Admitted{now + seconds(session.pass_seconds)};

  const WaitingLine& line = book.line(id);
  const Ticket ticket = line.ticket_of(buyer);
  const auto position = line.position_of(ticket);
  if (!has_place(line, position, now)) {
    TRY(check_could_buy(StagedBook(book, now), session, buyer));
    return Undecided{};
  }
  if (due_to_open(session, line, now)) return Undecided{};
  if (!line.opened()) {
    // Spread the polls, so that a long line does not all come back in the first second.
    const auto spread = static_cast<std::int64_t>(ticket.low % (1 + line.length() / 50'000));
    return Waiting{std::nullopt,
                   poll_seconds(session, std::chrono::ceil<seconds>(session.starts_at - now).count() + spread)};
  }
  if (const auto until = line.turn_ends(*position, now); until && book.catalog().has_begun(session, now)) {
    return Admitted{*until};
  }
  const std::int64_t serving = line.latest_turns().through;
  return Waiting{position, poll_seconds(session, (*position - serving) / session.admit_per_second / 2), serving,
                 book.catalog().stock_of(id).buyable == 0};
}

Result<> join_line(StagedBook& staged, SessionId id, std::string_view buyer) {
  const auto checked = check_entry(staged.book(), id, buyer, staged.now());
  if (!checked) return refuse(checked.error());
  const Session& session = **checked;
  if (session.entry != Entry::queue) return {};
  const WaitingLine& line = staged.book().line(id);
  const Ticket ticket = line.ticket_of(buyer);
  if (adjust_turns_for_clock_jump(staged, session)) return {};
  const bool opens = !line.opened() && may_open(staged, session);
  if (!has_place(line, line.position_of(ticket), staged.now())) {
    TRY(check_could_buy(staged, session, buyer));
    if (line.length() >= max_line_length) return refuse(Code::busy, "The line is full.");
    staged.join(id, ticket, !line.opened() && !opens);
  }
  // If nobody is ahead, open the buyer's turn now instead of waiting for the timer.
  if (opens || line.waiting() == 0) advance_line(staged, session);
  return {};
}

void advance_line(StagedBook& staged, const Session& session) {
  const Instant now = staged.now();
  if (session.entry != Entry::queue || !session.published || session.archived) return;
  const WaitingLine& line = staged.book().line(session.id);
  if (line.opened() ? !staged.catalog().has_begun(session, now) : !may_open(staged, session)) return;
  if (!line.opened()) staged.change_line(session.id).opens = true;
  if (!session.over_at(now) && adjust_turns_for_clock_jump(staged, session)) return;
  const SessionStock& stock = staged.catalog().stock_of(session.id);
  const bool paused = staged.catalog().is_paused(session) || (stock.buyable == 0 && stock.available > 0);
  if (paused != line.paused() && !session.over_at(now)) {
    LineChange& pausing = staged.change_line(session.id);
    if (paused) {
      pausing.paused_at = now;
    } else {
      pausing.resumed_at = now;
    }
  }
  const LineChange* change = staged.line_change(session.id);
  if ((change && !change->turns.empty()) || paused || session.over_at(now)) return;

  const Turns& latest = line.latest_turns();
  const std::int64_t waiting =
      line.length() + (change ? std::ssize(change->early) + std::ssize(change->late) : 0) - latest.through;
  if (waiting == 0) return;
  // The session is sold out, so the waiting buyers are told that and leave. Their turns expire at once, so that they do
  // not delay the sale of stock that is added later.
  if (stock.available + stock.held == 0) {
    staged.change_line(session.id).turns.push_back({latest.through + waiting, now, now, latest.paced_until});
    return;
  }
  // Both numbers are from the committed state. An order in this commit would lower both equally.
  const std::int64_t room = stock.buyable - line.open_turns(now);
  const std::int64_t rate = session.admit_per_second;
  constexpr std::int64_t second = microseconds(1s).count();
  const std::int64_t time = microseconds(now.time_since_epoch()).count();
  const std::int64_t from = std::max(latest.paced_until, time - max_burst_time.count() - second / rate);
  const std::int64_t count = std::min({waiting, room, (time - std::min(from, time)) * rate / second});
  if (count <= 0) return;
  staged.change_line(session.id)
      .turns.push_back({latest.through + count, now, now + seconds(session.pass_seconds),
                        from + (count * second + rate - 1) / rate});
}

}  // namespace seckill
