#pragma once

#include <optional>
#include <string>

namespace seckill {

// Unset if the bytes are not text in that charset. Throws std::invalid_argument for a charset that is unknown.
std::optional<std::string> to_utf8(std::string_view bytes, const std::string& charset);

}  // namespace seckill
