// The stored form of described structs: Protocol Buffers, with field numbers by position. A base is field 1 and the
// members follow from 2; a variant's alternative N is field N + 1; an enum is its number.
// So stored types only ever gain members, alternatives and enumerators at their end.
#pragma once

#include <protozero/pbf_reader.hpp>
#include <stdexcept>
#include <variant>

#include "base/field_writer.hpp"
#include "base/shapes.hpp"
#include "base/time.hpp"

namespace seckill::record {

struct Damaged : std::runtime_error {
  Damaged() : std::runtime_error("a stored record is damaged") {}
};

namespace detail {

using Tag = protozero::pbf_tag_type;

template <class T>
concept Variant = requires { std::variant_size<T>::value; };

template <class T, class Visit>
void for_each_field(T& object, Visit visit) {
  using namespace boost::describe;
  using Plain = std::remove_const_t<T>;
  boost::mp11::mp_for_each<describe_bases<Plain, mod_public>>([&](auto base) {
    using Base = typename decltype(base)::type;
    visit(Tag{1}, static_cast<std::conditional_t<std::is_const_v<T>, const Base, Base>&>(object));
  });
  Tag tag = 2;
  boost::mp11::mp_for_each<describe_members<Plain, mod_public>>(
      [&](auto member) { visit(tag++, object.*member.pointer); });
}

template <class T>
void put_fields(FieldWriter& out, const T& object);

template <class T>
void put(FieldWriter& out, Tag tag, const T& value) {
  if constexpr (Optional<T>) {
    if (value) put(out, tag, *value);
  } else if constexpr (std::integral<T> || std::is_enum_v<T>) {
    out.add_number(tag, static_cast<std::uint64_t>(value));
  } else if constexpr (Wrapper<T>) {
    put(out, tag, value.value);
  } else if constexpr (std::same_as<T, Instant>) {
    put(out, tag, value.time_since_epoch().count());
  } else if constexpr (Text<T>) {
    out.add_bytes(tag, value);
  } else if constexpr (std::same_as<T, RawJson>) {
    put(out, tag, value.text);
  } else if constexpr (Sequence<T>) {
    for (const auto& item : value) put(out, tag, item);
  } else {
    out.add_message(tag, [&] { put_fields(out, value); });
  }
}

template <class T>
void put_fields(FieldWriter& out, const T& object) {
  if constexpr (Variant<T>) {
    std::visit([&](const auto& held) { put(out, static_cast<Tag>(object.index() + 1), held); }, object);
  } else {
    for_each_field(object, [&](Tag tag, const auto& field) { put(out, tag, field); });
  }
}

inline std::uint64_t number(protozero::pbf_reader& in) {
  if (in.wire_type() != protozero::pbf_wire_type::varint) throw Damaged();
  return in.get_uint64();
}

inline protozero::data_view bytes(protozero::pbf_reader& in) {
  if (in.wire_type() != protozero::pbf_wire_type::length_delimited) throw Damaged();
  return in.get_view();
}

template <class T>
void get_fields(protozero::pbf_reader in, T& object);

template <class T>
void get(protozero::pbf_reader& in, T& into) {
  if constexpr (Optional<T>) {
    get(in, into ? *into : into.emplace());
  } else if constexpr (std::integral<T> || std::is_enum_v<T>) {
    into = static_cast<T>(number(in));
  } else if constexpr (Wrapper<T>) {
    get(in, into.value);
  } else if constexpr (std::same_as<T, Instant>) {
    into = Instant(Duration(number(in)));
  } else if constexpr (Text<T>) {
    const auto view = bytes(in);
    into.assign(view.data(), view.size());
  } else if constexpr (std::same_as<T, RawJson>) {
    get(in, into.text);
  } else if constexpr (Sequence<T>) {
    get(in, into.emplace_back());
  } else {
    get_fields(protozero::pbf_reader(bytes(in)), into);
  }
}

template <class T>
void get_fields(protozero::pbf_reader in, T& object) {
  bool more = in.next();
  if constexpr (Variant<T>) {
    constexpr std::size_t alternatives = std::variant_size_v<T>;
    if (!more || in.tag() > alternatives) throw Damaged();
    boost::mp11::mp_with_index<alternatives>(in.tag() - 1,
                                             [&](auto index) { get(in, object.template emplace<index>()); });
  } else {
    for_each_field(object, [&]<class Field>(Tag tag, Field& field) {
      if constexpr (Optional<Field>) field.reset();
      for (; more && in.tag() == tag; more = in.next()) get(in, field);
    });
    if (more) throw Damaged();
  }
}

}  // namespace detail

template <class T>
[[gnu::flatten]] void append(std::string& out, const T& object) {
  FieldWriter writer(out);
  detail::put_fields(writer, object);
}

template <class T>
std::string encode(const T& object) {
  std::string out;
  append(out, object);
  return out;
}

template <class T>
T decode(std::string_view bytes) {
  T object{};
  try {
    detail::get_fields(protozero::pbf_reader(bytes.data(), bytes.size()), object);
  } catch (const protozero::exception&) {
    throw Damaged();
  }
  return object;
}

}  // namespace seckill::record
