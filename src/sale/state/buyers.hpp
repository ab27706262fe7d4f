#pragma once

#include <boost/unordered/unordered_flat_set.hpp>
#include <functional>

#include "sale/state/holdings.hpp"

namespace seckill {

// Each buyer's holdings.
class Buyers {
 public:
  // A table holds everyone up while it grows or is walked, so there are many.
  static constexpr std::size_t shard_count = 256;

  // Empty for a stranger.
  const Holdings& find(std::string_view buyer) const;
  Holdings& find_or_add(std::string_view buyer);

  // Lets go of those that `change` leaves with none.
  void change_shard(std::size_t shard, const std::function<void(std::string_view buyer, Holdings&)>& change);

 private:
  struct Name {
    std::size_t hash;
    std::string_view text;
  };

  struct Buyer {
    std::string name;
    Holdings holdings;
  };

  // Small, and with its hash, so that a table grows without visiting the buyers.
  struct Slot {
    std::size_t hash;
    std::unique_ptr<Buyer> buyer;

    std::string_view text() const { return buyer->name; }
    bool operator==(const Slot& other) const { return hash == other.hash && text() == other.text(); }
    bool operator==(const Name& name) const { return hash == name.hash && text() == name.text; }
  };

  struct StoredHash {
    using is_transparent = void;
    using is_avalanching = void;
    std::size_t operator()(const auto& key) const { return key.hash; }
  };

  // By other bits of the hash than a table goes by.
  static std::size_t shard_of(Name name) { return (name.hash >> 16) % shard_count; }

  std::array<boost::unordered_flat_set<Slot, StoredHash, std::equal_to<>>, shard_count> shards_;
};

}  // namespace seckill
