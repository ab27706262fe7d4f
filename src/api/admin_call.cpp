#include "api/admin_call.hpp"

#include "sale/checks.hpp"

namespace seckill::api {
namespace {

struct Override {
  std::optional<std::string> override_reason;
};
BOOST_DESCRIBE_STRUCT(Override, (), (override_reason))

}  // namespace

AdminCall::AdminCall(const Call& call)
    : body(json::Document(call.request.body).object(), boost::json::storage_ptr()),
      intent{call.query<Override>().override_reason, std::string(call.idempotency_key())} {
  const json::Path path{nullptr, "override_reason", {}};
  if (const json::Value* reason = body.if_contains(path.name)) json::read(*reason, intent.override_reason, path);
  body.erase(path.name);
  if (intent.override_reason) {
    const std::size_t length = count_characters(trim(*intent.override_reason));
    if (length == 0 || length > max_reason_characters) {
      path.reject(fmt::format("must say why, in at most {} characters", max_reason_characters));
    }
  }
  intent.fingerprint = stable_hash(call.request.path, json::fingerprint(body));
}

void AdminCall::require_empty() const {
  if (!body.empty()) throw InvalidInput(body.begin()->key(), "is not a known field");
}

}  // namespace seckill::api
