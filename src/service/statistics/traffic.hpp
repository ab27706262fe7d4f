#pragma once

#include "ledger/tables/tallies.hpp"
#include "service/stores.hpp"

namespace seckill {

// Counts views and attempts in memory, and adds them to the ledger once a second, with a sample of the stock.
// A node that is killed loses its last second of them. Any thread may call.
class Traffic {
 public:
  static constexpr std::string_view views = "views";

  explicit Traffic(Stores& stores) : stores_(stores) {}

  void start();
  void stop();

  // `name` is `views` or an attempt's outcome, and must be a literal. Counts of unknown sessions are dropped.
  void count(SessionId session, std::string_view name);

  // Calls back once what has been counted so far is in the ledger, or could not be put there.
  void flush(Callback<> done);

  // Since this node started.
  std::map<std::string_view, std::int64_t> outcomes();

 private:
  struct alignas(64) Shard {
    std::mutex mutex;
    Tallies counts;
    // What has been taken out of `counts`.
    std::map<std::string_view, std::int64_t> earlier;
  };

  using Samples = std::map<SessionId, StockSample>;

  void write(Callback<> done);
  // Takes what it has written out of `counts`. Returns whether there may be more to write now.
  bool write_some(Tallies& counts);
  Samples take_samples(const Catalog& catalog, Instant now) const;

  Stores& stores_;
  std::array<Shard, 16> shards_;
  std::atomic<std::size_t> next_shard_{0};
  // The stock of each session as this node last wrote it.
  Samples written_;
  Tallies unwritten_;
  Stopwatch::time_point next_write_;
  bool started_ = false;
  Worker worker_;
};

}  // namespace seckill
