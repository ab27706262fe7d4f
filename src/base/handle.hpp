#pragma once

#include <memory>

namespace seckill {

template <auto Close>
struct Closer {
  void operator()(auto* handle) const { Close(handle); }
};

// Owns an object of a C library, and frees it with `Close`.
template <class T, auto Close>
using Handle = std::unique_ptr<T, Closer<Close>>;

}  // namespace seckill
