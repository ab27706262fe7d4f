#include "api/guard.hpp"

#include <fmt/core.h>

namespace seckill::api {
namespace {

std::string_view bearer_of(const http::Request& request) {
  constexpr std::string_view scheme = "Bearer ";
  const std::string_view value = request.header("Authorization").value_or("");
  return equal_ignoring_case(value.substr(0, scheme.size()), scheme) ? trim(value.substr(scheme.size())) : "";
}

Result<std::string> check_key(const http::Request& request, const crypto::Digest& key, std::string_view name) {
  if (crypto::equal_secrets(crypto::sha256(bearer_of(request)), key)) return {};
  return refuse(Code::unauthorized, fmt::format("Send the {} key as Authorization: Bearer KEY.", name));
}

}  // namespace

Guard::Guard(const Secrets& secrets, std::int64_t buyer_rate, const Clock& clock)
    : clock_(clock),
      tokens_(secrets.token_secret),
      pass_key_(crypto::Hmac(secrets.token_secret).derive("seckill pass")),
      admin_key_(crypto::sha256(secrets.admin_key)),
      shop_key_(crypto::sha256(secrets.shop_key)),
      rate_(buyer_rate) {}

Result<std::string> Guard::admit(Role role, const http::Request& request) {
  if (role == Role::anyone) return {};
  if (role == Role::admin) return check_key(request, admin_key_, "admin");
  if (role == Role::shop) return check_key(request, shop_key_, "shop");
  const Instant now = clock_.now();
  auto buyer = tokens_.verify(bearer_of(request), now);
  if (!buyer) return refuse(Code::unauthorized, std::string(buyer.error()));
  if (!rate_.allow(*buyer, now)) return refuse(Code::rate_limited);
  return std::move(*buyer);
}

Pass Guard::issue_pass(std::string_view buyer, SessionId session, Instant expires_at) const {
  const auto expiry = expires_at.time_since_epoch().count();
  const crypto::Digest signature = pass_key_.sign(fmt::format("{} {} {}", session.value, expiry, buyer));
  return {fmt::format("{}.{}", expiry, crypto::base64url(signature)), expires_at};
}

std::optional<Instant> Guard::pass_expiry(std::string_view pass, std::string_view buyer, SessionId session) const {
  const Instant expires_at{Duration(parse_integer(pass.substr(0, pass.find('.'))).value_or(0))};
  if (!crypto::equal_secrets(pass, issue_pass(buyer, session, expires_at).pass)) return std::nullopt;
  return expires_at;
}

}  // namespace seckill::api
