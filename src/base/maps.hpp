#pragma once

#include <boost/unordered/unordered_flat_map.hpp>
#include <string>

#include "base/text.hpp"

namespace seckill {

// Inserting moves the elements: keep no reference across it.
template <class Key, class Value>
using FlatMap = boost::unordered_flat_map<Key, Value>;

template <class Value>
using TextMap = boost::unordered_flat_map<std::string, Value, TextHash, std::equal_to<>>;

// The value stored under `key`, or null.
template <class Map, class Key>
auto* lookup(Map& map, const Key& key) {
  const auto found = map.find(key);
  return found == map.end() ? nullptr : &found->second;
}

}  // namespace seckill
