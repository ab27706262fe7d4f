// A change as the admin log shows it: each field with its `from` and `to`.
#pragma once

#include <fmt/core.h>

#include "base/json/writer.hpp"

namespace seckill {

std::string describe_change(std::string_view field, const auto& from, const auto& to) {
  return fmt::format(R"("{}":{{"from":{},"to":{}}})", field, json::text_of(from), json::text_of(to));
}

template <class Terms>
RawJson differences(const Terms& before, const Terms& after) {
  std::string fields;
  for_each_member<Terms>([&](auto member) {
    if (before.*member.pointer == after.*member.pointer) return;
    if (!fields.empty()) fields += ',';
    fields += describe_change(member.name, before.*member.pointer, after.*member.pointer);
  });
  return {"{" + fields + "}"};
}

}  // namespace seckill
