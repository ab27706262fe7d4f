#include "ledger/archive_index.hpp"

#include "base/record.hpp"

namespace seckill {
namespace {

struct KeyMarks {
  std::vector<KeyFilter::Mark> marks;
};
BOOST_DESCRIBE_STRUCT(KeyMarks, (), (marks))

}  // namespace

void archive_orders(sql::Connection& sql, ActivityId activity, std::span<const Order> orders) {
  sql::Values values;
  KeyMarks keys;
  for (const Order& order : orders) {
    if (order.request.key != 0) keys.marks.push_back(KeyFilter::mark_of(order.buyer, order.request.key));
    values.insert(values.end(),
                  {order.buyer, order.id.value, activity.value, static_cast<std::int64_t>(order.request.key)});
  }
  sql.write_rows("REPLACE INTO buyer_orders", 4, values);
  if (!keys.marks.empty())
    sql.run("REPLACE INTO archived_keys VALUES (?, ?)", {orders.back().id.value, record::encode(keys)});
}

void load_archived_keys(sql::Connection& sql, KeyFilter& into) {
  sql.run("SELECT record FROM archived_keys", {}, [&](const sql::Row& row) {
    for (const KeyFilter::Mark mark : record::decode<KeyMarks>(row.bytes(0)).marks) into.add(mark);
  });
}

void find_archived(sql::Connection& sql, std::span<const sql::Value> buyers,
                   const std::function<void(std::string_view, const ArchivedOrder&)>& visit) {
  sql.run_for("SELECT buyer, order_id, activity_id, request_key FROM buyer_orders WHERE buyer", buyers,
              [&](const sql::Row& row) {
                visit(row.bytes(0), {{row.integer(1)}, {row.integer(2)}, static_cast<std::uint64_t>(row.integer(3))});
              });
}

}  // namespace seckill
