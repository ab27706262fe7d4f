#include "service/orders.hpp"

namespace seckill {
namespace {

Result<> check_visible(const Caller& caller, const Order* order) {
  if (order && (caller.actor != Actor::buyer || order->buyer == caller.buyer)) return {};
  return refuse(Code::not_found, "There is no such order.");
}

Readers::Kind reader_for(Actor actor) { return actor == Actor::buyer ? Readers::Kind::buyer : Readers::Kind::page; }

}  // namespace

void Orders::act(Caller caller, OrderId id, OrderAction action, Callback<Result<Order>> done) {
  if (const Result<> valid = validate(action, caller.actor); !valid) return done(refuse(valid.error()));
  Writer::Needs needs{.orders = {id}, .from_buyer = caller.actor == Actor::buyer};
  auto work = [caller = std::move(caller), id, action = std::move(action),
               grace = stores_.grace.load()](Transaction& transaction) -> Result<Order> {
    Draft& draft = transaction.draft;
    const Order* order = draft.order(id);
    TRY(check_visible(caller, order));
    expire_if_due(draft, *order, grace);
    if (std::holds_alternative<Payment>(action) && !is_held(order->status)) {
      transaction.recall_archive(std::array{Transaction::Taker{order->buyer, order->session_id}});
    }
    TRY(seckill::act(draft, *order, action, caller.actor));
    return *order;
  };
  stores_.writer.submit<Order>(std::move(needs), std::move(work), std::move(done));
}

void Orders::get(Caller caller, OrderId id, Callback<Result<Order>> done) {
  const Readers::Kind kind = reader_for(caller.actor);
  auto query = [caller = std::move(caller), id](sql::Connection& sql) -> Result<Order> {
    std::vector<Order> found = load_orders(sql, {&id, 1});
    TRY(check_visible(caller, found.empty() ? nullptr : found.data()));
    return std::move(found.front());
  };
  stores_.readers.read<Order>(kind, std::move(query), std::move(done));
}

void Orders::list(Actor actor, OrderFilter filter, Callback<Result<Page<Order>>> done) {
  using Ids = std::vector<OrderId>;
  const std::optional<std::string> buyer = filter.buyer;
  const std::optional<SessionId> session = filter.session;
  auto query_with = [this, actor, filter = std::move(filter), done = std::move(done)](Result<Ids> in_book) mutable {
    if (!in_book) return done(refuse(in_book.error()));
    auto query = [filter = std::move(filter), ids = std::move(*in_book)](sql::Connection& sql) {
      return list_orders(sql, filter, ids);
    };
    stores_.readers.read<Page<Order>>(reader_for(actor), std::move(query), std::move(done));
  };
  if (!buyer) return query_with(Ids());
  auto look = [buyer = *buyer, session](const Book& book) {
    Ids ids;
    for (const Holding& holding : book.holdings(buyer)) {
      if (!session || holding.session == session) ids.push_back(holding.id);
    }
    return ids;
  };
  stores_.read_current<Ids>(std::move(look), std::move(query_with));
}

void Orders::reserved_by(std::string buyer, Callback<Result<std::vector<Order>>> done) {
  using Ids = std::vector<OrderId>;
  auto look = [buyer = std::move(buyer)](const Book& book) {
    Ids ids;
    for (const Holding& holding : book.holdings(buyer)) {
      if (holding.status == OrderStatus::reserved) ids.push_back(holding.id);
    }
    return ids;
  };
  stores_.read_current<Ids>(
      std::move(look), [&readers = stores_.readers, done = std::move(done)](Result<Ids> ids) mutable {
        if (!ids) return done(refuse(ids.error()));
        if (ids->empty()) return done({});
        auto query = [ids = std::move(*ids)](sql::Connection& sql) {
          std::vector<Order> orders = load_orders(sql, ids);
          std::erase_if(orders, [](const Order& order) { return order.status != OrderStatus::reserved; });
          std::ranges::sort(orders, {}, &Order::id);
          return orders;
        };
        readers.read<std::vector<Order>>(Readers::Kind::buyer, std::move(query), std::move(done));
      });
}

}  // namespace seckill
