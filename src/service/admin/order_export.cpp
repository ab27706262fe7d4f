#include "service/admin/order_export.hpp"

#include "ledger/tables/order_queries.hpp"
#include "ledger/tables/releases.hpp"

namespace seckill {
namespace {

constexpr std::size_t orders_per_page = 1000;
// A part ends after the order that takes it past this size. One order can have a hundred long rows.
constexpr std::size_t max_part_bytes = std::size_t{1} << 20;

}  // namespace

struct OrderExport::Cursor {
  SessionId session;
  Format format;
  OrderId after;
  std::size_t page_size = orders_per_page;

  std::string read_part(sql::Connection& sql) {
    std::string part;
    while (part.empty()) {
      const Releases releases(sql);
      std::vector<Order> orders = orders_after(sql, session, after, page_size);
      if (orders.empty()) break;
      std::size_t used = 0;
      for (; used < orders.size() && part.size() < max_part_bytes; ++used) {
        releases.apply(orders[used]);
        if (orders[used].status != OrderStatus::rejected) format(part, orders[used]);
      }
      after = orders[used - 1].id;
      // Orders that did not fit are read again, so keep the next page close to the size of this part.
      page_size = std::min(2 * used, orders_per_page);
    }
    return part;
  }
};

OrderExport::OrderExport(Stores& stores, SessionId session, Format format)
    : stores_(stores), cursor_(std::make_shared<Cursor>(Cursor{session, std::move(format)})) {}

void OrderExport::read_next_part(Callback<Result<std::string>> done) const {
  auto query = [cursor = cursor_](sql::Connection& sql) { return cursor->read_part(sql); };
  stores_.readers.read<std::string>(Readers::Kind::bulk, std::move(query), std::move(done));
}

}  // namespace seckill
