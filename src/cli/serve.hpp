#pragma once

#include "api/guard.hpp"
#include "cli/settings.hpp"

namespace seckill {
class Node;
}

namespace seckill::cli {

struct Running {
  Node& node;
  const api::Secrets& secrets;
  std::string public_address;
  std::string private_address;
};

// Serves until SIGINT, SIGTERM or SIGHUP, then drains. `prepare` runs once the node is up, before the first request.
void serve(const Settings& settings, Clock& clock, const std::function<void(const Running&)>& prepare = {});

}  // namespace seckill::cli
