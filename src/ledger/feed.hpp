// The feed: every commit's changes, in commit order. It is how nodes follow each other, and the shop's outbox.
#pragma once

#include "ledger/sql.hpp"
#include "sale/change.hpp"

namespace seckill {

struct FeedHead {
  std::string ledger_id;
  std::int64_t position = 0;
  std::int64_t last_seq = 0;
};

FeedHead read_head(sql::Connection& sql);

// Moves `head` past the changes.
void append_to_feed(sql::Connection& sql, FeedHead& head, std::span<const Change> changes);

// The changes of the records after one position, up to and with another.
Changes read_changes(sql::Connection& sql, std::int64_t after, std::int64_t through);

std::vector<OrderEvent> read_events(sql::Connection& sql, std::int64_t after_seq, std::size_t limit);

}  // namespace seckill
