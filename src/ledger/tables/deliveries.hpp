// The webhook outbox. Events are taken from the feed a few at a time, and stay here until the shop has accepted them.
#pragma once

#include "ledger/tables/feed.hpp"
#include "ledger/tables/order_queries.hpp"

namespace seckill {

BOOST_DEFINE_ENUM_CLASS(DeliveryStatus, pending, retrying, failed)

struct Delivery {
  std::int64_t seq = 0;
  DeliveryStatus status = DeliveryStatus::pending;
  std::int64_t attempts = 0;
  // Unset once it has failed for good.
  std::optional<Instant> next_attempt_at;
  std::optional<std::string> last_error;
  std::optional<OrderId> order_id;
  // Empty where `event_text` must give it: a settlement can be too large for a row.
  RawJson event;
  Instant queued_at;
  UnknownFields unknown;
};
BOOST_DESCRIBE_STRUCT(Delivery, (), (seq, status, attempts, next_attempt_at, last_error, order_id, event, queued_at))

Delivery delivery_of(const Event& event, Instant now);

// From the feed.
std::string event_text(sql::Connection& sql, std::int64_t seq);

struct Outbox {
  // Every event up to this one has been delivered, or has its row. No later one has a row.
  std::int64_t taken_through = 0;
  std::int64_t sender = 0;
  Instant lease_until;

  bool operator==(const Outbox&) const = default;
};

Outbox read_outbox(sql::Connection& sql);
void write_outbox(sql::Connection& sql, const Outbox& outbox);

void save_deliveries(sql::Connection& sql, std::span<const Delivery> deliveries);
void remove_deliveries(sql::Connection& sql, std::span<const Delivery> deliveries);

// A step of going back to `seq`, so that the events after it are taken again. Returns whether it is there.
bool rewind_outbox(sql::Connection& sql, std::int64_t seq);

// Leaves out those that a replay has removed or queued anew since they were read.
std::vector<Delivery> still_queued(sql::Connection& sql, std::vector<Delivery> deliveries);

// Up to `limit` first attempts and as many retries, so that neither crowds the other out. The longest due come first.
std::vector<Delivery> due_deliveries(sql::Connection& sql, Instant now, std::size_t limit);

// A step of making due now those that are retrying, and `with_failed` those that have failed. Returns the `after` of
// the next step, if there is one.
std::optional<std::int64_t> make_deliveries_due(sql::Connection& sql, bool with_failed, std::int64_t after,
                                                Instant now);

// In order of `seq`.
std::vector<Delivery> deliveries_after(sql::Connection& sql, std::int64_t seq, std::size_t limit);

std::int64_t count_deliveries(sql::Connection& sql, DeliveryStatus status);
Page<Delivery> list_deliveries(sql::Connection& sql, std::optional<DeliveryStatus> status, std::int64_t after,
                               std::size_t limit);

}  // namespace seckill
