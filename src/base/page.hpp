#pragma once

#include <optional>
#include <string>
#include <vector>

#include "base/shapes.hpp"

namespace seckill {

// A page of potentially large items ends once it has this many bytes.
constexpr std::size_t max_page_bytes = std::size_t{8} << 20;

template <class Item>
struct Page {
  std::vector<Item> items;
  std::optional<std::string> next;

  BOOST_DESCRIBE_CLASS(Page, (), (items, next), (), ())
};

// Turns up to `limit` + 1 items into a page of at most `limit`.
template <class Item, class CursorOf>
Page<Item> make_page(std::vector<Item> items, std::size_t limit, CursorOf cursor_of) {
  if (items.size() <= limit) return {std::move(items), std::nullopt};
  items.erase(items.begin() + static_cast<std::ptrdiff_t>(limit), items.end());
  std::string next = cursor_of(items.back());
  return {std::move(items), std::move(next)};
}

}  // namespace seckill
