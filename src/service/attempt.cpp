#include "service/attempt.hpp"

#include "ledger/order_queries.hpp"

namespace seckill {
namespace {

void answer_by_query(Stores& stores, Attempt& attempt, std::move_only_function<Result<Order>(sql::Connection&)> query) {
  if (!attempt.done) return;
  stores.readers.read<Order>(Readers::Kind::buyer, std::move(query),
                             [done = std::exchange(attempt.done, nullptr)](const Result<Order>& order) mutable {
                               if (!order) return done(refuse(order.error()));
                               done(Placed{order->id, &*order});
                             });
}

Result<Order> load_winner(sql::Connection& sql, OrderId id) {
  std::vector<Order> found = load_orders(sql, {&id, 1});
  if (found.empty()) return refuse(Code::busy);
  if (found[0].status != OrderStatus::rejected) return std::move(found[0]);
  Problem refusal{.code = enum_named<Code>(*found[0].reason).value_or(Code::busy)};
  // Whether units may return is not stored; a retry is told from the ledger's present state.
  return refuse(refusal.code == Code::sold_out ? Problem{.code = Code::busy} : refusal);
}

}  // namespace

void answer_with_stored(Stores& stores, Attempt& attempt, OrderId id) {
  answer_by_query(stores, attempt, [id](sql::Connection& sql) { return load_winner(sql, id); });
}

void answer_from_archive(Stores& stores, Attempt& attempt, Problem refusal) {
  answer_by_query(stores, attempt,
                  [buyer = attempt.submission.buyer, request = attempt.submission.request,
                   refusal = std::move(refusal)](sql::Connection& sql) -> Result<Order> {
                    OrderId id;
                    find_archived(sql, sql::Values{buyer}, [&](std::string_view, const ArchivedOrder& archived) {
                      if (archived.key == request.key) id = archived.id;
                    });
                    if (!id) return refuse(refusal);
                    Result<Order> order = load_winner(sql, id);
                    if (order) TRY(find_repeat(std::array{Holding(*order)}, request));
                    return order;
                  });
}

}  // namespace seckill
