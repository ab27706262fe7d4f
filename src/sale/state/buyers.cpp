#include "sale/state/buyers.hpp"

namespace seckill {

const Holdings& Buyers::find(std::string_view buyer) const {
  static const Holdings none;
  const Name name{TextHash()(buyer), buyer};
  const auto& shard = shards_[shard_of(name)];
  const auto found = shard.find(name);
  return found == shard.end() ? none : found->buyer->holdings;
}

Holdings& Buyers::find_or_add(std::string_view buyer) {
  const Name name{TextHash()(buyer), buyer};
  auto& shard = shards_[shard_of(name)];
  auto found = shard.find(name);
  if (found == shard.end()) found = shard.insert(Slot{name.hash, std::make_unique<Buyer>(std::string(buyer))}).first;
  return found->buyer->holdings;
}

void Buyers::change_shard(std::size_t shard, const std::function<void(std::string_view, Holdings&)>& change) {
  erase_if(shards_.at(shard), [&](const Slot& slot) {
    change(slot.text(), slot.buyer->holdings);
    return slot.buyer->holdings.all().empty();
  });
  shards_.at(shard).rehash(0);
}

}  // namespace seckill
