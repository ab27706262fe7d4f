#include "service/webhooks.hpp"

#include "base/json_writer.hpp"
#include "sale/checks.hpp"
#include "service/admin_work.hpp"

namespace seckill {
namespace {

WebhookState state_in(sql::Connection& sql, bool configured) {
  const std::int64_t last_seq = read_head(sql).last_seq;
  return {configured, last_seq,
          last_seq - read_outbox(sql).taken_through + count_deliveries(sql, DeliveryStatus::pending),
          count_deliveries(sql, DeliveryStatus::retrying), count_deliveries(sql, DeliveryStatus::failed)};
}

}  // namespace

void read_webhook_state(Stores& stores, bool configured, Callback<Result<WebhookState>> done) {
  auto query = [configured](sql::Connection& sql) {
    const sql::Scope snapshot(sql, sql::Access::read);
    return state_in(sql, configured);
  };
  stores.readers.read<WebhookState>(Readers::Kind::page, query, std::move(done));
}

void replay_webhooks(Stores& stores, Replay replay, bool configured, Intent intent,
                     Callback<Result<WebhookState>> done) {
  auto run = [replay, configured](AdminWork& work) -> Result<WebhookState> {
    sql::Connection& sql = work.transaction.sql;
    const Instant now = work.draft.now();
    const std::int64_t last_seq = read_head(sql).last_seq;
    if (replay.seq && replay.after) return refuse_field("after", "cannot be given with seq");
    TRY(check_range("seq", replay.seq, 1, last_seq));
    TRY(check_range("after", replay.after, 0, last_seq));
    Outbox outbox = read_outbox(sql);
    if (replay.after) {
      outbox.taken_through = std::min(outbox.taken_through, *replay.after);
      write_outbox(sql, outbox);
      remove_deliveries_after(sql, outbox.taken_through);
    } else if (!replay.seq) {
      for (const auto status : {DeliveryStatus::retrying, DeliveryStatus::failed}) hasten_deliveries(sql, status, now);
    } else if (*replay.seq <= outbox.taken_through) {
      save_deliveries(sql, std::array{delivery_of(read_events(sql, *replay.seq - 1, 1).at(0), now)});
    }
    work.log("webhook.replay", "webhook", {json::text_of(replay)});
    return state_in(sql, configured);
  };
  run_admin_work(stores, std::move(intent), run, std::move(done));
}

}  // namespace seckill
