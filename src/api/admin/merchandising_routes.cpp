#include "api/admin/admin_call.hpp"
#include "api/admin/catalog_views.hpp"
#include "api/routes.hpp"
#include "service/admin/importing.hpp"
#include "service/node.hpp"
#include "service/statistics/statistics.hpp"

namespace seckill::api {
namespace {

struct ImportQuery : Override {
  std::optional<SessionId> session_id;
  std::optional<bool> dry_run;
  std::optional<bool> preview;
};
BOOST_DESCRIBE_STRUCT(ImportQuery, (Override), (session_id, dry_run, preview))

struct CopyBody {
  std::vector<std::string> dates;
};
BOOST_DESCRIBE_STRUCT(CopyBody, (), (dates))

struct StatsQuery : Paging {
  std::optional<ActivityId> activity_id;
  std::optional<SessionId> session_id;
};
BOOST_DESCRIBE_STRUCT(StatsQuery, (Paging), (activity_id, session_id))

void import(Call& call, Stores& stores) {
  const auto query = call.query<ImportQuery>();
  if (!query.session_id) throw InvalidInput("session_id", "is required");
  query.check();
  ImportRequest request{*query.session_id, std::string(call.request.body), call.request.charset().value_or("UTF-8"),
                        query.dry_run.value_or(false), query.preview.value_or(false)};
  import_products(stores, std::move(request), {query.override_reason}, reply<ImportReport>(call.responder));
}

void copy(Call& call, Node& node) {
  AdminCall write(call);
  auto dates = write.read<CopyBody>().dates;
  const auto show = [&stores = node.stores](const std::vector<SessionId>& ids) {
    return stores.ledger.read([&](const Book& book) {
      Page<SessionView> page;
      for (const SessionId id : ids) {
        if (const Session* session = book.catalog().find(id))
          page.items.push_back(view_of(book.catalog(), *session, stores.clock.now()));
      }
      return page;
    });
  };
  node.admin.copy(call.id<SessionId>(), std::move(dates), std::move(write.intent),
                  reply<std::vector<SessionId>>(call.responder, show, 201));
}

void show_statistics(Call& call, Node& node) {
  const auto query = call.query<StatsQuery>();
  const std::size_t limit = query.size();
  if (query.activity_id && query.session_id) throw InvalidInput("activity_id", "cannot be given with session_id");
  if (query.session_id)
    return read_statistics(node.stores, node.traffic, *query.session_id, limit, reply<Statistics>(call.responder));
  if (query.activity_id)
    return read_statistics(node.stores, node.traffic, *query.activity_id, limit, reply<Statistics>(call.responder));
  auto look = [before = query.cursor_key<ActivityId>(), limit](const Book& book) {
    return revenue_by_activity(book.catalog(), before, limit);
  };
  node.stores.read_current<Page<ActivityStats>>(look, reply<Page<ActivityStats>>(call.responder));
}

}  // namespace

void add_merchandising_routes(Router& router, Node& node) {
  router.post("/admin/seckill/product/import", Role::admin, [&](Call& call) { import(call, node.stores); });
  router.post("/admin/seckill/session/{id}/copy", Role::admin, [&](Call& call) { copy(call, node); });
  router.get("/admin/seckill/stats", Role::admin, [&](Call& call) { show_statistics(call, node); });
}

}  // namespace seckill::api
