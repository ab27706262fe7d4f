#pragma once

#include <protozero/types.hpp>
#include <protozero/varint.hpp>
#include <string>

namespace seckill {

// Appends Protocol Buffers fields to a string, which is whole again once the writer is gone. It gives the bytes that
// protozero's own writer does, in a third of the instructions, by making room for a field and not for each byte.
class FieldWriter {
 public:
  using Tag = protozero::pbf_tag_type;

  explicit FieldWriter(std::string& out) : out_(out), used_(out.size()) {}
  FieldWriter(const FieldWriter&) = delete;
  FieldWriter& operator=(const FieldWriter&) = delete;
  ~FieldWriter() { out_.erase(used_); }

  void add_number(Tag tag, std::uint64_t value) { add_head(tag, protozero::pbf_wire_type::varint, value); }

  void add_bytes(Tag tag, std::string_view bytes) {
    add_head(tag, protozero::pbf_wire_type::length_delimited, bytes.size());
    add_encoded(bytes);
  }

  void add_encoded(std::string_view bytes) { used_ += bytes.copy(room(bytes.size()), bytes.size()); }

  // `add_fields` uses this writer. A message with no field is left out.
  void add_message(Tag tag, auto add_fields) {
    const std::size_t before = used_;
    add_head(tag, protozero::pbf_wire_type::length_delimited, 0);
    const std::size_t start = used_;
    add_fields();
    const std::size_t size = used_ - start;
    if (const int wider = protozero::length_of_varint(size) - 1; wider > 0) {
      room(wider);
      std::string::traits_type::move(&out_[start + wider], &out_[start], size);
      used_ += wider;
    }
    protozero::add_varint_to_buffer(&out_[start - 1], size);
    if (size == 0) used_ = before;
  }

 private:
  void add_head(Tag tag, protozero::pbf_wire_type type, std::uint64_t number) {
    char* const start = room(std::size_t{2} * protozero::max_varint_length);
    const int key_size = protozero::add_varint_to_buffer(start, tag << 3 | static_cast<Tag>(type));
    used_ += key_size + protozero::add_varint_to_buffer(start + key_size, number);
  }

  char* room(std::size_t bytes) {
    constexpr std::size_t ahead = 256;
    if (out_.size() - used_ < bytes) out_.resize(used_ + bytes + ahead);
    return &out_[used_];
  }

  std::string& out_;
  std::size_t used_;
};

}  // namespace seckill
