#include "api/routing/guard.hpp"

#include <fmt/core.h>

namespace seckill::api {
namespace {

constexpr std::string_view channel_auth_prefix = "seckill:";

std::string pass_message(std::string_view buyer, SessionId session, std::int64_t expiry) {
  return fmt::format("{} {} {}", session.value, expiry, buyer);
}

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
      tokens_(secrets.tokens),
      pass_keys_(crypto::KeyRing(secrets.tokens.secrets, crypto::base64url).derive("seckill pass")),
      channel_keys_(crypto::KeyRing(secrets.tokens.secrets, crypto::hex).derive("seckill channel")),
      admin_key_(crypto::sha256(secrets.admin_key)),
      shop_key_(crypto::sha256(secrets.shop_key)),
      rate_(buyer_rate) {}

Result<std::string> Guard::admit(Role role, const http::Request& request) {
  if (role == Role::anyone) return {};
  if (role == Role::admin) return check_key(request, admin_key_, "admin");
  if (role == Role::shop) return check_key(request, shop_key_, "shop");
  const Instant now = clock_.now();
  auto buyer = tokens_.verify(bearer_of(request), now);
  if (!buyer) return refuse(Code::unauthorized, std::move(buyer.error()));
  if (!rate_.allow(*buyer, now)) return refuse(Code::rate_limited);
  return std::move(*buyer);
}

Pass Guard::issue_pass(std::string_view buyer, SessionId session, Instant expires_at) const {
  const auto expiry = expires_at.time_since_epoch().count();
  return {fmt::format("{}.{}", expiry, pass_keys_.sign(pass_message(buyer, session, expiry))), expires_at};
}

std::optional<Instant> Guard::pass_expiry(std::string_view pass, std::string_view buyer, SessionId session) const {
  const std::size_t dot = pass.find('.');
  const std::int64_t expiry = parse_integer(pass.substr(0, dot)).value_or(0);
  if (!pass_keys_.verify(pass_message(buyer, session, expiry), pass.substr(dot + 1))) return std::nullopt;
  return Instant(Duration(expiry));
}

std::string Guard::sign_channel(std::string_view socket_id, std::string_view channel) const {
  return std::string(channel_auth_prefix) + channel_keys_.sign(fmt::format("{}:{}", socket_id, channel));
}

bool Guard::opens_channel(std::string_view auth, std::string_view socket_id, std::string_view channel) const {
  return auth.starts_with(channel_auth_prefix) &&
         channel_keys_.verify(fmt::format("{}:{}", socket_id, channel), auth.substr(channel_auth_prefix.size()));
}

}  // namespace seckill::api
