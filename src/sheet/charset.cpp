#include "sheet/charset.hpp"

#include <iconv.h>

#include <cstdint>
#include <stdexcept>

#include "base/handle.hpp"

namespace seckill {

std::optional<std::string> to_utf8(std::string_view bytes, const std::string& charset) {
  // A slash would select iconv's own options, such as skipping invalid bytes.
  iconv_t opened = charset.contains('/') ? nullptr : iconv_open("UTF-8", charset.c_str());
  if (!opened || reinterpret_cast<std::intptr_t>(opened) == -1) throw std::invalid_argument("unknown charset");
  const Handle<void, iconv_close> converter(opened);
  std::string text(3 * bytes.size(), '\0');
  char* in = const_cast<char*>(bytes.data());
  char* out = text.data();
  std::size_t in_left = bytes.size();
  std::size_t out_left = text.size();
  if (iconv(opened, &in, &in_left, &out, &out_left) == static_cast<std::size_t>(-1)) return std::nullopt;
  text.resize(text.size() - out_left);
  return text;
}

}  // namespace seckill
