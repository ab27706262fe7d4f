// A session's orders as CSV for a spreadsheet, a row for each line, read page by page as the client takes them.
#include "api/routes.hpp"
#include "ledger/tables/releases.hpp"
#include "sale/catalog/terms.hpp"
#include "sale/values/currency.hpp"
#include "service/admin/admin_work.hpp"
#include "service/node.hpp"
#include "sheet/csv.hpp"

namespace seckill::api {
namespace {

constexpr std::size_t orders_per_page = 1000;
// A part ends after the order that takes it past this. One order can have a hundred long rows.
constexpr std::size_t max_part_bytes = std::size_t{1} << 20;

// Without the byte order mark, Excel reads the file in the machine's own charset.
constexpr std::string_view header =
    "\ufefforder_id,status,buyer,session_id,sku,title,quantity,refunded_quantity,unit_price,line_total,currency,"
    "created_at,confirmed_at,paid_at,shop_order_id,payment_id,reason,details\r\n";

struct Export {
  SessionId session;
  TimeZone zone;
  OrderId after;
  std::size_t page_size = orders_per_page;
};

void append_rows(std::string& out, const Order& order, const TimeZone& zone) {
  const auto plain = [&](std::string_view cell) { out.append(cell).append(1, ','); };
  const auto text = [&](std::string_view cell) {
    if (!cell.empty()) append_text_cell(out, cell);
    out += ',';
  };
  const auto time = [&](std::optional<Instant> instant) { plain(instant ? zone.format(*instant) : ""); };
  for (const OrderLine& line : order.items) {
    plain(order.id.text());
    plain(name_of(order.status));
    text(order.buyer);
    plain(order.session_id.text());
    text(line.sku);
    text(line.title);
    plain(std::to_string(line.quantity));
    plain(std::to_string(line.refunded));
    plain(format_money(line.unit_price, order.currency));
    plain(format_money(line.unit_price * line.quantity, order.currency));
    plain(order.currency);
    time(order.created_at);
    time(order.confirmed_at);
    time(order.paid_at);
    text(order.shop_order_id.value_or(""));
    text(order.payment_id.value_or(""));
    text(order.reason.value_or(""));
    if (order.details) append_json_cell(out, order.details->text);
    out += "\r\n";
  }
}

// Empty only at the end.
std::string next_page(sql::Connection& sql, Export& state) {
  std::string rows;
  while (rows.empty()) {
    const Releases releases(sql);
    std::vector<Order> orders = orders_after(sql, state.session, state.after, state.page_size);
    if (orders.empty()) break;
    std::size_t used = 0;
    for (; used < orders.size() && rows.size() < max_part_bytes; ++used) {
      releases.apply(orders[used]);
      if (orders[used].status != OrderStatus::rejected) append_rows(rows, orders[used], state.zone);
    }
    state.after = orders[used - 1].id;
    // What did not fit is read again, so the next page is not much longer than this part.
    state.page_size = std::min(2 * used, orders_per_page);
  }
  return rows;
}

Result<http::Response> export_orders(Stores& stores, const Catalog& catalog, SessionId session) {
  const Session* found = catalog.find(session);
  if (!found) return no_such<Session>();
  const Result<TimeZone> zone = zone_of(catalog.activity_of(*found));
  if (!zone) return refuse(zone.error());
  const auto state = std::make_shared<Export>(Export{session, *zone});
  http::Response response{.content_type = "text/csv; charset=utf-8", .body = std::string(header)};
  response.add_header("Content-Disposition", fmt::format(R"(attachment; filename="orders-{}.csv")", session.text()));
  response.more = [&readers = stores.readers, state](http::Response::Continuation send) {
    readers.read<std::string>(
        Readers::Kind::bulk, [state](sql::Connection& sql) { return next_page(sql, *state); },
        [send = std::move(send)](Result<std::string> rows) mutable {
          send(rows ? std::optional(std::move(*rows)) : std::nullopt);
        });
  };
  return response;
}

}  // namespace

void add_export_route(Router& router, Node& node) {
  router.get("/admin/seckill/order/export", Role::admin, [&stores = node.stores](Call& call) {
    const SessionId session = call.session_in_query();
    stores.read_current<http::Response>(
        [&stores, session](const Book& book) { return export_orders(stores, book.catalog(), session); },
        [responder = std::move(call.responder)](Result<http::Response> response) mutable {
          responder.send(response ? std::move(*response) : respond_with(response.error()));
        });
  });
}

}  // namespace seckill::api
