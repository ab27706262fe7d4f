#include "cli/rehearse.hpp"

#include <unistd.h>

#include <csignal>
#include <thread>

#include "base/files.hpp"
#include "base/log.hpp"
#include "cli/demo.hpp"
#include "cli/process.hpp"
#include "cli/secrets.hpp"
#include "cli/serve.hpp"
#include "http/client.hpp"

namespace seckill::cli {
namespace {

std::string base_url(const std::string& flag, std::string url) {
  naming_setting(flag, [&] { http::check_url(url); });
  if (url.ends_with('/')) url.pop_back();
  return url;
}

// The thread sends SIGTERM to the process when it is done, so that one sigwait handles both its end and Ctrl-C.
std::jthread start_rehearsal(demo::CrowdTarget target, std::string admin_key, const demo::RehearsalPlan& plan,
                             bool& passed) {
  return std::jthread([&, target = std::move(target), key = std::move(admin_key)](const std::stop_token& stop) {
    try {
      passed = demo::rehearse(target, key, plan, stop);
    } catch (const std::exception& fault) {
      log::error("{}", fault.what());
    }
    kill(getpid(), SIGTERM);
  });
}

bool rehearse_on_scratch(const Invocation& invocation, Clock& clock) {
  // Not the temporary folder, which is often in memory and would make commits look faster than they are.
  const ScratchFolder scratch("/var/tmp");
  Settings settings = scratch_settings(invocation.settings, scratch.path());
  settings.listen = settings.admin_listen = "127.0.0.1:0";
  log::set_level("warning");
  bool passed = false;
  serve(settings, clock, [&](const Running& running) {
    return std::make_shared<std::jthread>(
        start_rehearsal(crowd_target(running), running.secrets.admin_key, invocation.rehearsal, passed));
  });
  return passed;
}

}  // namespace

bool run_rehearsal(const Invocation& invocation, Clock& clock) {
  raise_descriptor_limit();
  if (invocation.url.empty()) return rehearse_on_scratch(invocation, clock);
  const api::Secrets secrets = load_secrets(invocation.settings, IfMissing::fail);
  const demo::CrowdTarget target{base_url("--url", invocation.url), base_url("--admin-url", invocation.admin_url),
                                 secrets.shop_key, secrets.tokens};
  const sigset_t stop_signals = hold_stop_signals();
  bool passed = false;
  std::jthread rehearsal = start_rehearsal(target, secrets.admin_key, invocation.rehearsal, passed);
  int signal = 0;
  sigwait(&stop_signals, &signal);
  rehearsal.request_stop();
  rehearsal.join();
  return passed;
}

}  // namespace seckill::cli
