#include "ledger/writer.hpp"

#include <ranges>

namespace seckill {
namespace {

// These two keep a commit short enough that a pause or a payment never waits long behind one.
constexpr std::size_t commands_per_commit = 1000;
constexpr std::size_t claims_per_commit = 2000;

// How often the feed of a shared ledger is read: while someone waits for it, and otherwise.
constexpr Duration urgent_poll_interval = 1ms;
constexpr Duration idle_poll_interval = 25ms;
constexpr Duration retry_interval = 100ms;

void run_with_retries(const std::function<void()>& action) {
  constexpr int most_tries = 3;
  for (int tries = 1;; ++tries) {
    try {
      return action();
    } catch (const sql::Retryable& fault) {
      if (tries == most_tries) throw;
      log::warning("trying the ledger again after: {}", fault.what());
    }
  }
}

}  // namespace

void Writer::start() {
  worker_.start("ledger", [this] {
    busy_since_ = Stopwatch::now();
    const Duration pause = round();
    busy_since_ = Stopwatch::time_point::max();
    return pause;
  });
}

void Writer::enqueue(Command command) {
  command.slot = (command.options.from_buyer ? buyer_quota_ : command_quota_).take();
  if (!command.slot || !up()) return command.finish(false);
  worker_.post([this, command = std::move(command)]() mutable {
    (command.options.from_buyer ? buyer_commands_ : commands_).push_back(std::move(command));
  });
}

void Writer::decide(std::span<const Claim> claims, Callback<std::vector<Verdict>, SharedChanges> done) {
  worker_.post([this, claims, done = std::move(done)]() mutable { batches_.push_back({claims, std::move(done)}); });
}

void Writer::after_catch_up(Callback<bool> done) {
  if (!ledger_.shared()) return done(true);
  Quota::Slot slot = catch_up_quota_.take();
  if (!slot || !up()) return done(false);
  worker_.post([this, done = std::move(done), slot = std::move(slot)]() mutable {
    catching_up_.emplace_back(std::move(done), std::move(slot));
  });
}

Duration Writer::round() {
  const auto poll_due = [&] { return last_poll_ + (catching_up_.empty() ? idle_poll_interval : urgent_poll_interval); };
  if (!up() && Stopwatch::now() >= retry_at_) commit(0, std::min<std::size_t>(batches_.size(), 1));
  if (up() && ledger_.shared() && Stopwatch::now() >= poll_due()) poll();
  if (up() && !commands_.empty() && commands_.front().options.own_commit) commit(1, 0);
  if (!up()) {
    for (auto* queue : {&commands_, &buyer_commands_}) {
      for (Command& command : std::exchange(*queue, {})) command.finish(false);
    }
    for (auto& [done, slot] : std::exchange(catching_up_, {})) done(false);
    return retry_interval;
  }

  std::size_t commands = 0;
  while (commands < std::min(commands_.size(), commands_per_commit) && !commands_[commands].options.own_commit)
    ++commands;
  for (std::size_t taken = 0; taken < commands_per_commit && !buyer_commands_.empty(); ++taken) {
    commands_.insert(commands_.begin() + static_cast<std::ptrdiff_t>(commands++), std::move(buyer_commands_.front()));
    buyer_commands_.pop_front();
  }
  std::size_t batches = 0;
  for (std::size_t claims = 0; batches < batches_.size() && claims < claims_per_commit; ++batches) {
    claims += batches_[batches].claims.size();
  }
  if (commands + batches > 0 || ledger_.has_unsaved_running_time()) commit(commands, batches);
  const bool maintained = ledger_.maintain();
  if (up() && ledger_.has_orders_to_move()) attempt([&] { ledger_.move_some_orders(); });

  if (!commands_.empty() || !buyer_commands_.empty() || !batches_.empty() || !up()) return 0ms;
  if (ledger_.has_orders_to_move()) return 0ms;
  if (!maintained) return retry_interval;
  return ledger_.shared() ? std::chrono::ceil<Duration>(poll_due() - Stopwatch::now()) : Ledger::running_time_interval;
}

void Writer::poll() {
  last_poll_ = Stopwatch::now();
  const bool caught_up = attempt([&] { ledger_.catch_up(); });
  for (auto& [done, slot] : std::exchange(catching_up_, {})) done(caught_up);
}

void Writer::commit(std::size_t command_count, std::size_t batch_count) {
  const auto began = Stopwatch::now();
  SharedChanges changes;
  const bool committed = attempt([&] {
    // A long way behind, it would hold every other node up by catching up under the lock.
    if (!up()) ledger_.catch_up();
    changes = ledger_.commit([&](Transaction& transaction) {
      run_commands(transaction, command_count);
      decide_claims(transaction, batch_count);
    });
  });
  commit_times_.observe(Stopwatch::now() - began);
  for (; command_count > 0; --command_count, commands_.pop_front()) commands_.front().finish(committed);
  for (; committed && batch_count > 0; --batch_count, batches_.pop_front()) {
    batches_.front().done(std::move(batches_.front().verdicts), changes);
  }
}

void Writer::run_commands(Transaction& transaction, std::size_t count) {
  std::vector<OrderId> orders;
  for (std::size_t i = 0; i < count; ++i) std::ranges::copy(commands_[i].options.orders, std::back_inserter(orders));
  transaction.staged.reserve(orders.size());
  transaction.fetch_orders(std::move(orders));
  for (std::size_t i = 0; i < count; ++i) commands_[i].run(transaction);
}

void Writer::decide_claims(Transaction& transaction, std::size_t batch_count) {
  std::vector<Transaction::Taker> takers;
  for (std::size_t i = 0; i < batch_count; ++i) {
    for (const Claim& claim : batches_[i].claims) takers.push_back({claim.buyer, claim.session, claim.request.key});
  }
  transaction.fetch_archived_orders(takers);
  StagedBook& staged = transaction.staged;
  staged.reserve(staged.changes().size() + takers.size());
  for (std::size_t i = 0; i < batch_count; ++i) {
    std::vector<Verdict>& verdicts = batches_[i].verdicts;
    verdicts.clear();
    verdicts.reserve(batches_[i].claims.size());
    for (const Claim& claim : batches_[i].claims) {
      const std::size_t next_change = staged.changes().size();
      // Such a claim would fail its batch for ever, so it is looked for once a commit has failed.
      const bool collides = !up() && transaction.id_is_taken(claim);
      Verdict& verdict = verdicts.emplace_back(collides ? refuse(Code::busy) : seckill::decide(staged, claim));
      if (staged.changes().size() > next_change) verdict.change = next_change;
    }
  }
}

bool Writer::attempt(const std::function<void()>& action) {
  try {
    run_with_retries(action);
    health_.succeeded();
    return true;
  } catch (const std::exception& fault) {
    health_.failed(fault);
    retry_at_ = Stopwatch::now() + retry_interval;
    return false;
  }
}

}  // namespace seckill
