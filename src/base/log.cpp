#include "base/log.hpp"

#include <spdlog/sinks/stdout_sinks.h>
#include <spdlog/spdlog.h>

#include <array>

#include "base/text.hpp"

namespace seckill::log {
namespace {

spdlog::logger& logger() {
  static const auto instance = [] {
    auto made = spdlog::stderr_logger_mt("seckill");
    made->set_pattern("%Y-%m-%dT%H:%M:%S.%eZ %l %v", spdlog::pattern_time_type::utc);
    return made;
  }();
  return *instance;
}

spdlog::level::level_enum translate(Level level) {
  constexpr std::array levels{spdlog::level::info, spdlog::level::warn, spdlog::level::err};
  return levels.at(static_cast<std::size_t>(level));
}

}  // namespace

void set_level(const std::string& lowest) { logger().set_level(spdlog::level::from_str(lowest)); }

void write(Level level, std::string_view message) {
  std::string line;
  for (const char byte : message) {
    if (is_control(byte)) {
      line += fmt::format("\\x{:02x}", static_cast<int>(byte));
    } else {
      line += byte;
    }
  }
  logger().log(translate(level), line);
}

}  // namespace seckill::log
