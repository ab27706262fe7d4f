#pragma once

#include "api/routing/call.hpp"
#include "base/json/reader.hpp"
#include "service/admin/admin.hpp"

namespace seckill::api {

struct Override {
  std::optional<std::string> override_reason;

  void check() const;
};
BOOST_DESCRIBE_STRUCT(Override, (), (override_reason))

// An admin's request to change something. It may carry an `override_reason` in its body or in its query.
// That reason is moved to `intent`, and is not left in `body`.
struct AdminCall {
  explicit AdminCall(const Call& call);

  json::Object body;
  Intent intent;

  template <class Body>
  Body read() const {
    return json::read_object<Body>(body);
  }

  void require_empty() const;
};

}  // namespace seckill::api
