#pragma once

#include <boost/unordered/unordered_flat_set.hpp>
#include <functional>

#include "sale/state/holdings.hpp"

namespace seckill {

// Each buyer's holdings.
class Buyers {
 public:
  // Rehashing or scanning a table blocks all requests, so the buyers are split over many small tables.
  static constexpr std::size_t shard_count = 256;

  // Empty for an unknown buyer.
  const Holdings& find(std::string_view buyer) const;
  Holdings& find_or_add(std::string_view buyer);

  // Calls `change` for each buyer in the shard, and removes the buyers that are left with no holdings.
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

  // The slot is small and stores the hash, so that rehashing does not read the buyers.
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

  // Uses different bits of the hash than the tables do.
  static std::size_t shard_of(Name name) { return (name.hash >> 16) % shard_count; }

  std::array<boost::unordered_flat_set<Slot, StoredHash, std::equal_to<>>, shard_count> shards_;
};

}  // namespace seckill
