#pragma once

#include "base/json/writer.hpp"
#include "http/server.hpp"
#include "sale/values/problem.hpp"

namespace seckill::api {

struct QueuedOrder {
  OrderId id;
  std::string_view status = "queued";
};
BOOST_DESCRIBE_STRUCT(QueuedOrder, (), (id, status))

// An RFC 9457 problem document.
http::Response respond_with(const Problem& problem);

// The answers that the HTTP server gives by itself, as problem documents.
http::Response describe_fault(int status, std::string_view detail);

template <class T>
http::Response respond_with(const T& value, int status = 200) {
  return {.status = status, .body = json::text_of(value)};
}

template <class T>
http::Response respond_with(const Result<T>& result, int status = 200) {
  return result ? respond_with(*result, status) : respond_with(result.error());
}

// A callback that sends its result, as `show` turns it into something that JSON can be written from.
template <class T, class Show = std::identity>
auto reply(http::Responder& responder, Show show = {}, int status = 200) {
  return [responder = std::move(responder), show = std::move(show), status](const Result<T>& result) mutable {
    responder.send(result ? respond_with(show(*result), status) : respond_with(result.error()));
  };
}

}  // namespace seckill::api
