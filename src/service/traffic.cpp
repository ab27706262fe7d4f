#include "service/traffic.hpp"

#include "base/blocking.hpp"

namespace seckill {
namespace {

constexpr Duration write_interval = 1s;

// Callers may name sessions that do not exist. Past this many counts in a shard, new ones belong to no session.
constexpr std::size_t max_counts = 10'000;

// The rush is at the start, so samples thin out as a session ages, and a long one stays small.
Instant slot_of(const Session& session, Instant now) {
  const Duration age = now - session.starts_at;
  const Duration step = age < 10min ? 1s : age < 2h ? 10s : age < 48h ? 1min : 30min;
  return session.starts_at + (age / step + 1) * step;
}

}  // namespace

void Traffic::start() {
  started_ = true;
  worker_.start("traffic", [this] {
    if (Stopwatch::now() >= next_write_) write([] {});
    return std::chrono::ceil<Duration>(next_write_ - Stopwatch::now());
  });
}

void Traffic::stop() {
  if (std::exchange(started_, false)) worker_.post([this] { write([] {}); });
  worker_.stop();
}

void Traffic::count(SessionId session, std::string_view name) {
  thread_local const std::size_t own = next_shard_++;
  Shard& shard = shards_[own % shards_.size()];
  const std::lock_guard lock(shard.mutex);
  if (shard.counts.size() >= max_counts && !shard.counts.contains({session, name})) session = {};
  ++shard.counts[{session, name}];
}

void Traffic::flush(Callback<> done) {
  worker_.post([this, done = std::move(done)]() mutable { write(std::move(done)); });
}

std::map<std::string_view, std::int64_t> Traffic::outcomes() {
  // A rate needs its counter to be there before the first increase.
  std::map<std::string_view, std::int64_t> totals{{"won", 0}, {"queued", 0}, {"sold_out", 0}, {"busy", 0}};
  for (Shard& shard : shards_) {
    const std::lock_guard lock(shard.mutex);
    for (const auto& [name, amount] : shard.earlier) totals[name] += amount;
    for (const auto& [key, amount] : shard.counts) totals[key.second] += amount;
  }
  totals.erase(views);
  return totals;
}

void Traffic::write(Callback<> done) {
  Tallies counts = std::exchange(unwritten_, {});
  for (Shard& shard : shards_) {
    const std::lock_guard lock(shard.mutex);
    for (const auto& [key, amount] : std::exchange(shard.counts, {})) {
      counts[key] += amount;
      shard.earlier[key.second] += amount;
    }
  }
  stores_.ledger.read([&](const Book& book) {
    std::erase_if(counts, [&](const auto& count) { return !book.catalog().find_published(count.first.first); });
  });
  const auto nothing_new = [&](const Book& book) { return take_samples(book.catalog(), stores_.clock.now()).empty(); };
  if (!counts.empty() || !stores_.ledger.read(nothing_new)) {
    // This thread waits meanwhile, so the writer may read its members.
    auto work = [&](Transaction& transaction) {
      add_tallies(transaction.sql, counts);
      Samples samples = take_samples(transaction.draft.catalog(), transaction.draft.now());
      for (const auto& [session, sample] : samples) save_sample(transaction.sql, session, sample);
      return samples;
    };
    const auto samples =
        wait_for<Result<Samples>>([&](auto answer) { stores_.writer.submit<Samples>({}, work, std::move(answer)); });
    if (samples) {
      for (const auto& [session, sample] : *samples) written_[session] = sample;
    } else {
      unwritten_ = std::move(counts);
    }
  }
  next_write_ = Stopwatch::now() + write_interval;
  done();
}

// Only those that differ from the last.
Traffic::Samples Traffic::take_samples(const Catalog& catalog, Instant now) const {
  Samples samples;
  for (const Session* session : catalog.live_sessions()) {
    if (now < session->starts_at) continue;
    const StockSample* before = lookup(written_, session->id);
    const SessionStock& stock = catalog.stock_of(session->id);
    StockSample sample{before ? before->at : Instant(), stock.available, stock.held, stock.sold};
    if (before && sample == *before) continue;
    sample.at = slot_of(*session, now);
    samples[session->id] = sample;
  }
  return samples;
}

}  // namespace seckill
