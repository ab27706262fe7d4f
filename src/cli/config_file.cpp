#include "cli/config_file.hpp"

#include <fmt/core.h>
#include <toml++/toml.h>

#include <algorithm>

#include "base/files.hpp"

namespace seckill::cli {

ConfigValues read_config(const std::string& file) {
  const auto fault = [&](const toml::source_region& where, std::string_view complaint) {
    return std::invalid_argument(fmt::format("{}, line {}: {}", file, where.begin.line, complaint));
  };
  const auto text_of = [&](const toml::node& value) {
    if (const auto* text = value.as_string()) return text->get();
    if (const auto* number = value.as_integer()) return std::to_string(number->get());
    throw fault(value.source(), "a setting is text in quotes, a whole number or a list, and there are no sections");
  };
  toml::table table;
  try {
    table = toml::parse(read_file(file));
  } catch (const toml::parse_error& error) {
    throw fault(error.source(), "this is not TOML in UTF-8. Text needs quotes, and each key stands once");
  }
  ConfigValues values;
  for (const auto& [name, value] : table) {
    std::string key(name.str());
    std::ranges::replace(key, '_', '-');
    const auto [entry, added] = values.try_emplace(key);
    if (!added) throw fault(value.source(), "this key stands twice, with - and with _");
    if (const toml::array* list = value.as_array()) {
      std::ranges::transform(*list, std::back_inserter(entry->second), text_of);
    } else {
      entry->second = {text_of(value)};
    }
  }
  return values;
}

}  // namespace seckill::cli
