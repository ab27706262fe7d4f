#include "service/node.hpp"

#include "ledger/recount.hpp"
#include "service/events/webhook_sender.hpp"

namespace seckill {

Node::Node(sql::Database& database, Gate& gate, const Clock& clock, std::size_t queue_size, UpkeepSettings rules)
    : stores(database, clock), checkout(stores, gate, queue_size), housekeeper_(stores, checkout, rules) {}

Node::~Node() { stop(); }

void Node::send_webhooks(const WebhookSettings& settings) {
  webhooks_ = std::make_unique<WebhookSender>(stores, settings);
}

void Node::start() {
  stores.writer.start();
  checkout.start();
  housekeeper_.start();
  events.start();
  traffic.start();
  if (webhooks_) webhooks_->start();
}

void Node::stop() {
  if (webhooks_) webhooks_->stop();
  events.stop();
  traffic.stop();
  housekeeper_.stop();
  checkout.stop();
  stores.writer.stop();
  stores.readers.stop();
}

void Node::audit(std::optional<ActivityId> only, Callback<Result<std::vector<std::string>>> done) {
  using Problems = std::vector<std::string>;
  checkout.reconcile([this, only, done = std::move(done)](Result<Problems> of_gate) mutable {
    if (!of_gate) return done(std::move(of_gate));
    auto query = [this, only, of_gate = std::move(*of_gate)](sql::Connection& sql) -> Result<Problems> {
      FlatMap<ProductId, StockLevel> in_book;
      TRY(stores.ledger.read([&](const Book& book) -> Result<> {
        if (only && !book.catalog().find(*only))
          return refuse_field("activity_id", "names no activity", Code::not_found);
        for (const auto& [id, product] : book.catalog().products()) in_book[id] = product.level;
        return {};
      }));
      const sql::Scope snapshot(sql, sql::Access::read);
      Problems problems = recount(sql, only, in_book);
      problems.insert(problems.end(), of_gate.begin(), of_gate.end());
      return problems;
    };
    stores.readers.read<Problems>(Readers::Kind::audit, std::move(query), std::move(done));
  });
}

}  // namespace seckill
