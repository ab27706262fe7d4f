// An LZ4 block, behind its original size in four little-endian bytes. The ledger holds these, so it must not change.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace seckill {

std::string compress(std::string_view bytes);

// Unset unless `compress` could have made it.
std::optional<std::string> decompress(std::string_view packed);

}  // namespace seckill
