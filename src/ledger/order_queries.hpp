#pragma once

#include "base/page.hpp"
#include "ledger/sql.hpp"
#include "sale/order.hpp"

namespace seckill {

struct OrderFilter {
  std::optional<SessionId> session;
  std::optional<std::string> buyer;
  std::optional<std::string> shop_order_id;
  // Unset is any but `rejected`.
  std::optional<OrderStatus> status;
  bool with_lapsed = true;
  std::optional<OrderId> before;
  std::size_t limit = 0;
};

// Those that exist, once each, in no order.
std::vector<Order> load_orders(sql::Connection& sql, std::vector<OrderId> ids);

// The newest that match.
Page<Order> page_of(const OrderFilter& filter, std::vector<Order> orders);

// Newest first. With a buyer, `in_book` is their orders that the book holds.
Page<Order> list_orders(sql::Connection& sql, const OrderFilter& filter, std::vector<OrderId> in_book);

// The next ones, oldest first: fewer than `at_least` only at the end, and up to about that many of each status.
std::vector<Order> orders_after(sql::Connection& sql, SessionId session, OrderId after, std::size_t at_least);

// Oldest first, in constant memory. `visit` may use the connection.
void for_each_order(sql::Connection& sql, SessionId session, const std::function<void(const Order&)>& visit);

// Those that are reserved or confirmed.
std::vector<Order> held_orders(sql::Connection& sql, SessionId session);

}  // namespace seckill
