#include "api/admin/admin_call.hpp"
#include "api/routes.hpp"
#include "service/events/webhooks.hpp"
#include "service/node.hpp"

namespace seckill::api {
namespace {

struct DeliveryQuery : Paging {
  std::optional<DeliveryStatus> status;
};
BOOST_DESCRIBE_STRUCT(DeliveryQuery, (Paging), (status))

}  // namespace

void add_webhook_routes(Router& router, Node& node) {
  Readers& readers = node.stores.readers;
  router.get("/admin/seckill/webhook", Role::admin, [&](Call& call) {
    read_webhook_state(node.stores, node.sends_webhooks(), reply<WebhookState>(call.responder));
  });
  router.get("/admin/seckill/webhook/delivery", Role::admin, [&](Call& call) {
    const auto wanted = call.query<DeliveryQuery>();
    auto query = [status = wanted.status, after = wanted.cursor_number(), limit = wanted.size()](sql::Connection& sql) {
      return list_deliveries(sql, status, after, limit);
    };
    readers.read<Page<Delivery>>(Readers::Kind::page, query, reply<Page<Delivery>>(call.responder));
  });
  router.post("/admin/seckill/webhook/replay", Role::admin, [&](Call& call) {
    AdminCall write(call);
    const auto replay = write.read<Replay>();
    replay_webhooks(node.stores, replay, node.sends_webhooks(), std::move(write.intent),
                    reply<WebhookState>(call.responder));
  });
}

}  // namespace seckill::api
