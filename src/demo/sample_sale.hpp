#pragma once

#include <string>

#include "sale/values/ids.hpp"

namespace seckill {
class Node;
}

namespace seckill::demo {

struct SampleSale {
  // Open now, with `direct` entry.
  SessionId open;
  // Opens in a minute, with `link` entry.
  SessionId next;
  std::string sku;
};

// Publishes an activity of two sessions on a running node.
SampleSale stock_sample_sale(Node& node);

}  // namespace seckill::demo
