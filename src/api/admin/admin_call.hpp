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

// An admin's write: its body, less the `override_reason` that any of them may carry there or in the query.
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
