#include "crypto/tokens.hpp"

#include "base/json_reader.hpp"
#include "base/json_writer.hpp"

namespace seckill::crypto {
namespace {

using Buyer = std::expected<std::string, std::string_view>;

// {"alg":"HS256","typ":"JWT"} and the same the other way round, which nearly every token starts with.
constexpr std::string_view usual_header = "eyJhbGciOiJIUzI1NiIsInR5cCI6IkpXVCJ9";
constexpr std::string_view usual_header_reversed = "eyJ0eXAiOiJKV1QiLCJhbGciOiJIUzI1NiJ9";

// A token is often used in the second that it is made, by a shop whose clock is a little ahead.
constexpr double not_before_leeway_seconds = 60;

struct IssuedClaims {
  std::string_view sub;
  std::int64_t exp = 0;
};
BOOST_DESCRIBE_STRUCT(IssuedClaims, (), (sub, exp))

bool names_hs256(std::string_view encoded_header) {
  if (encoded_header == usual_header || encoded_header == usual_header_reversed) return true;
  json::Document header(decode_base64url(encoded_header).value_or(""));
  return header.object()["alg"] == "HS256" && !header.object().contains("crit");
}

Buyer read_claims(const json::Object& claims, Instant now) {
  const double seconds = std::chrono::duration<double>(now.time_since_epoch()).count();
  const json::Value* exp = claims.if_contains("exp");
  if (!exp || !exp->is_number()) return std::unexpected("The token needs an exp claim that is a number.");
  if (seconds >= exp->to_number<double>()) return std::unexpected("The token has expired.");
  if (const json::Value* nbf = claims.if_contains("nbf")) {
    if (!nbf->is_number() || seconds + not_before_leeway_seconds < nbf->to_number<double>()) {
      return std::unexpected("The token is not valid yet.");
    }
  }
  const json::Value* sub = claims.if_contains("sub");
  if (sub && (sub->is_int64() || sub->is_uint64())) return json::serialize(*sub);
  if (!sub || !sub->is_string() || sub->get_string().empty() ||
      sub->get_string().size() > BuyerTokens::max_buyer_bytes) {
    return std::unexpected("The token needs a sub claim that is an integer, or text of 1 to 128 bytes.");
  }
  return std::string(sub->get_string());
}

}  // namespace

std::string BuyerTokens::issue(std::string_view buyer, Instant expires_at) const {
  const IssuedClaims claims{buyer, std::chrono::floor<std::chrono::seconds>(expires_at).time_since_epoch().count()};
  const std::string message = std::string(usual_header) + "." + base64url(json::text_of(claims));
  return message + "." + base64url(key_.sign(message));
}

Buyer BuyerTokens::verify(std::string_view token, Instant now) const {
  const std::size_t first_dot = token.find('.');
  const std::size_t last_dot = token.rfind('.');
  if (first_dot == last_dot) return std::unexpected("Send the buyer's token as Authorization: Bearer TOKEN.");
  if (!equal_secrets(token.substr(last_dot + 1), base64url(key_.sign(token.substr(0, last_dot))))) {
    return std::unexpected("The token is not signed with the token secret, by HS256.");
  }
  try {
    if (!names_hs256(token.substr(0, first_dot))) return std::unexpected("The token's header must name HS256.");
    json::Document claims(decode_base64url(token.substr(first_dot + 1, last_dot - first_dot - 1)).value_or(""));
    return read_claims(claims.object(), now);
  } catch (const InvalidInput&) {
    return std::unexpected("The token's header and claims must be JSON objects.");
  }
}

}  // namespace seckill::crypto
