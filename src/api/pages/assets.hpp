#pragma once

#include <span>
#include <string_view>

namespace seckill::api {

struct Asset {
  std::string_view path;
  std::string_view bytes;
};

// The files that are built into the program.
std::span<const Asset> assets();

}  // namespace seckill::api
