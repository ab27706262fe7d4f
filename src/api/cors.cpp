#include "api/cors.hpp"

#include <algorithm>
#include <regex>

namespace seckill::api {
namespace {

// As a browser sends it.
std::string normalise(std::string origin) {
  static const std::regex shape(R"([a-z][a-z0-9+.-]*://([a-z0-9._-]+|\[[0-9a-f:]+\])(:\d+)?)");
  std::ranges::transform(origin, origin.begin(), [](unsigned char letter) { return std::tolower(letter); });
  if (origin.ends_with('/')) origin.pop_back();
  if (!std::regex_match(origin, shape)) {
    throw std::invalid_argument("it takes origins such as https://shop.example, with no path or wildcard");
  }
  if (origin.ends_with(origin.starts_with("https:") ? ":443" : ":80")) origin.erase(origin.rfind(':'));
  return origin;
}

http::Response preflight() {
  http::Response response{.status = 204};
  response.add_header("Access-Control-Allow-Methods", "GET, POST");
  response.add_header("Access-Control-Allow-Headers",
                      "Authorization, Content-Type, Idempotency-Key, If-None-Match, Prefer, X-CSRF-TOKEN, "
                      "X-Requested-With, X-Socket-Id");
  response.add_header("Access-Control-Max-Age", "7200");
  return response;
}

}  // namespace

http::Application with_cors(http::Application application, std::vector<std::string> origins) {
  if (origins.empty()) return application;
  std::ranges::transform(origins, origins.begin(), normalise);
  application.handle = [handle = std::move(application.handle), origins = std::move(origins)](
                           const http::Request& request, http::Responder& responder) {
    // On every answer, or a cache could give one origin's to another.
    responder.add_header("Vary", "Origin");
    const auto allowed = std::ranges::find(origins, request.header("Origin").value_or(""));
    if (allowed == origins.end()) return handle(request, responder);
    responder.add_header("Access-Control-Allow-Origin", *allowed);
    if (request.method == "OPTIONS") return responder.send(preflight());
    responder.add_header("Access-Control-Expose-Headers", "ETag, Retry-After");
    handle(request, responder);
  };
  return application;
}

}  // namespace seckill::api
