#pragma once

#include <csignal>

#include "api/routes.hpp"
#include "cli/settings.hpp"

namespace seckill::cli {

struct Running {
  Node& node;
  const api::Secrets& secrets;
  std::string public_address;
  std::string private_address;
  api::Router& public_routes;
  api::Router& private_routes;
  api::ShopLinks& links;
};

// Runs once the node is up, before the first request. What it returns is kept until the last has been answered.
using Preparation = std::function<std::shared_ptr<void>(const Running&)>;

// Raises the limit on open descriptors as far as it goes, and returns it.
std::size_t claim_descriptors();

// Keeps SIGINT, SIGTERM and SIGHUP for sigwait. Threads inherit that, so call it before any is started.
sigset_t hold_stop_signals();

// Throws, naming it, if an address among the settings is unfit.
void check_addresses(const Settings& settings);

// Serves until SIGINT, SIGTERM or SIGHUP, then drains.
void serve(const Settings& settings, Clock& clock, const Preparation& prepare = {});

}  // namespace seckill::cli
