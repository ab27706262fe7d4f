#pragma once

#include <memory>
#include <string>
#include <string_view>

namespace seckill {

// The fields of a stored record that a later release wrote. They are written back as they came.
class UnknownFields {
 public:
  std::string_view bytes() const { return bytes_ ? std::string_view(*bytes_) : std::string_view(); }

  // Only while its record is being read, before any copy shares the bytes.
  void add(std::string_view field) {
    if (!bytes_) bytes_ = std::make_shared<std::string>();
    bytes_->append(field);
  }

  // They take no part in comparing the objects that hold them.
  bool operator==(const UnknownFields&) const { return true; }

 private:
  // Nearly always null, so that an object which has none is cheap to copy.
  std::shared_ptr<std::string> bytes_;
};

}  // namespace seckill
