#include "demo/sample_sale.hpp"

#include "base/threads/blocking.hpp"
#include "service/node.hpp"

namespace seckill::demo {
namespace {

struct Sample {
  const char* sku;
  const char* title;
  Money original_price;
  Money sale_price;
  Units stock;
  const char* picture;
};

constexpr std::array samples{
    Sample{"PHONE-X1", "X1 Phone 手机 256 GB", {499'900}, {299'900}, 100, "/demo/pictures/phone.svg"},
    Sample{"BUDS-PRO", "Buds Pro 降噪耳机", {89'900}, {39'900}, 300, "/demo/pictures/buds.svg"},
    Sample{"WATCH-S", "Watch S 智能手表", {129'900}, {69'900}, 50, "/demo/pictures/watch.svg"},
    Sample{"KETTLE-2", "Kettle 恒温电水壶", {29'900}, {12'900}, 200, "/demo/pictures/kettle.svg"},
};

template <class Id, class Start>
Id require(Start start) {
  const auto result = wait_for<Result<Id>>(start);
  if (!result) throw std::runtime_error(fmt::format("cannot make the sample sale: {}", name_of(result.error().code)));
  return *result;
}

template <class Object>
auto create(Admin& admin, const typename Object::Terms& terms) {
  return require<decltype(Object::id)>([&](auto done) { admin.create<Object>(terms, {}, std::move(done)); });
}

SessionId publish_session(Admin& admin, const SessionTerms& terms) {
  const SessionId session = create<Session>(admin, terms);
  for (const Sample& sample : samples) {
    create<Product>(admin, {.session_id = session,
                            .sku = sample.sku,
                            .title = sample.title,
                            .original_price = sample.original_price,
                            .sale_price = sample.sale_price,
                            .stock = sample.stock,
                            .image_url = sample.picture});
  }
  return require<SessionId>([&](auto done) { admin.publish(session, {}, std::move(done)); });
}

}  // namespace

SampleSale stock_sample_sale(Node& node) {
  const Instant now = std::chrono::floor<std::chrono::seconds>(node.book.now());
  const ActivityId activity =
      create<Activity>(node.admin, {.title = "Flash sale 限时秒杀", .time_zone = "Asia/Shanghai"});
  const auto session = [&](Duration starts_in, Entry entry) {
    return publish_session(node.admin, {.activity_id = activity,
                                        .starts_at = now + starts_in,
                                        .ends_at = now + 24h,
                                        .entry = entry,
                                        .checkout_seconds = 120,
                                        .payment_seconds = 180});
  };
  return {session(0s, Entry::direct), session(1min, Entry::link), samples.front().sku};
}

}  // namespace seckill::demo
