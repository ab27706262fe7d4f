#pragma once

#include "simulation/history.hpp"
#include "simulation/world.hpp"

namespace seckill::simulation {

// Buyers, the shop and an admin, who each repeat a request until it is answered, and write down what they hear.
class Clients {
 public:
  // Publishes a sale of products A and B.
  Clients(World& world, Units stock_of_each);

  Lane lane() const { return lane_; }
  // Each of these acts at a random time within `spread`.
  void send_buyers(int count, Duration spread);
  void edit_sale(int times, Duration spread);
  // One try, now.
  Purchase buy_one(const std::string& buyer, const std::string& sku);

  // Waits ten seconds, has newcomers buy what is left, and returns all that happened.
  History finish();

 private:
  template <class T>
  using Send = std::function<void(SimulatedNode&, Callback<Result<T>>)>;

  Moment moment() { return {++tick_, world_.last_seq()}; }
  // The answer is `busy` where the node is down or dies, or the reply is lost.
  template <class T>
  void ask_once(Send<T> send, std::function<void(const Result<T>&)> then);
  template <class T>
  void ask(Send<T> send, std::function<void(const Result<T>&)> then);
  template <class T>
  Result<T> wait(Send<T> send);

  void try_purchase(Purchase purchase, std::function<void(const Purchase&)> then);
  void buy(const Purchase& purchase);
  void act(OrderId order, Caller caller, OrderAction action, Duration within);
  void go_on_with(const Order& order);
  void follow_feed();

  World& world_;
  Scheduler& scheduler_ = world_.scheduler;
  Lane lane_;
  std::map<std::string, ProductId> products_;
  History history_;
  std::int64_t tick_ = 0;
  // Once set, nothing new is begun and no reply is lost.
  bool calm_ = true;
};

}  // namespace seckill::simulation
