#pragma once

#include <fmt/core.h>

#include <string_view>

namespace seckill::log {

enum class Level { info, warning, error };

// Takes the name of a Level.
void set_level(const std::string& lowest);

// Writes one line to standard error. Control characters are escaped, so no text can forge a line.
void write(Level level, std::string_view message);

template <class... Args>
void info(fmt::format_string<Args...> format, Args&&... args) {
  write(Level::info, fmt::format(format, std::forward<Args>(args)...));
}

template <class... Args>
void warning(fmt::format_string<Args...> format, Args&&... args) {
  write(Level::warning, fmt::format(format, std::forward<Args>(args)...));
}

template <class... Args>
void error(fmt::format_string<Args...> format, Args&&... args) {
  write(Level::error, fmt::format(format, std::forward<Args>(args)...));
}

}  // namespace seckill::log
