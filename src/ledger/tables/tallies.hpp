// Counts by session for the statistics, and samples of its stock over time.
#pragma once

#include "ledger/sql.hpp"
#include "sale/state/staged_book.hpp"

namespace seckill {

void add_tallies(sql::Connection& sql, const Tallies& tallies);
std::map<std::string, std::int64_t> sum_tallies(sql::Connection& sql, std::span<const SessionId> sessions);

struct StockSample {
  Instant at;
  Units available = 0;
  Units held = 0;
  Units sold = 0;

  bool operator==(const StockSample&) const = default;
};
BOOST_DESCRIBE_STRUCT(StockSample, (), (at, available, held, sold))

// Replaces the session's sample of the same instant.
void save_sample(sql::Connection& sql, SessionId session, const StockSample& sample);

// Oldest first.
std::vector<StockSample> read_samples(sql::Connection& sql, SessionId session);

}  // namespace seckill
