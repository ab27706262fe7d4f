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
  std::vector<ProductId> products() const { return {products_.at("A"), products_.at("B")}; }
  // Each of these acts at a random time within `spread`.
  void send_buyers(int count, Duration spread);
  void edit_sale(int times, Duration spread);
  // One try, now.
  Purchase buy_one(const std::string& buyer, const std::string& sku);

  // Waits ten seconds, has newcomers buy what is left, and returns all that happened.
  History finish();

  template <class T>
  using Send = std::function<void(SimulatedNode&, Callback<Result<T>>)>;

  // Repeats a request until it is answered, and runs the world meanwhile.
  template <class T>
  Result<T> wait(Send<T> send);

 private:
  Moment moment() { return {++tick_, world_.last_seq()}; }
  // The answer is `busy` where the node is down or dies, or the reply is lost.
  template <class T>
  void ask_once(Send<T> send, std::function<void(const Result<T>&)> then);
  template <class T>
  void ask(Send<T> send, std::function<void(const Result<T>&)> then);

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

template <class T>
void Clients::ask_once(Send<T> send, std::function<void(const Result<T>&)> then) {
  World::Machine* machine = world_.pick_machine();
  const auto answer = std::make_shared<Result<T>>(refuse(Code::busy));
  ++history_.unanswered;
  // Calls back when the node lets go of the request, whether or not it has answered.
  std::shared_ptr<void> parting(nullptr, [this, &scheduler = scheduler_, answer, then = std::move(then)](void*) {
    scheduler.after(0ms, [this, answer, then] {
      --history_.unanswered;
      then(!calm_ && scheduler_.one_in(10) ? refuse(Code::busy) : *answer);
    });
  });
  if (!machine) return;
  send(*machine->node, [answer, process = machine->process, parting = std::move(parting)](Result<T> result) mutable {
    if (process->alive) *answer = std::move(result);
    parting.reset();
  });
}

template <class T>
void Clients::ask(Send<T> send, std::function<void(const Result<T>&)> then) {
  ask_once<T>(send, [this, send, then = std::move(then)](const Result<T>& result) {
    if (result || result.error().code != Code::busy) return then(result);
    scheduler_.after(20ms + scheduler_.up_to(400ms), [this, send, then] { ask(send, then); });
  });
}

template <class T>
Result<T> Clients::wait(Send<T> send) {
  std::optional<Result<T>> answer;
  ask<T>(std::move(send), [&](const Result<T>& result) { answer = result; });
  world_.run_until([&] { return answer.has_value(); });
  return *answer;
}

}  // namespace seckill::simulation
