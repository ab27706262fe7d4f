#include "ledger/mysql/address.hpp"

#include <stdexcept>

namespace seckill::sql {
namespace {

bool is_loopback(const std::string& host) {
  return host == "localhost" || host == "::1" ||
         (host.starts_with("127.") && host.find_first_not_of("0123456789.") == std::string::npos);
}

[[noreturn]] void refuse_options() {
  throw std::invalid_argument(
      "its options are tls=verify with an optional tls_ca=FILE, tls=ca with tls_ca=FILE, or tls=off");
}

}  // namespace

MysqlAddress::MysqlAddress(std::string_view url) {
  StoreUrl parts(url);
  if (parts.scheme != "mysql" || parts.hosts.size() != 1 || parts.path.size() != 1 || parts.user.empty()) {
    throw std::invalid_argument("it must be mysql://USER:PASSWORD@HOST:PORT/DATABASE");
  }
  parts.default_port(3306);
  server = parts.hosts.front();
  user = parts.user;
  password = parts.password;
  database = parts.path.front();
  tls_ca = parts.take_option("tls_ca");
  const std::string mode = parts.take_option("tls");
  if (!parts.options.empty()) refuse_options();
  if (mode.empty()) {
    tls = is_loopback(server.host) && tls_ca.empty() ? Tls::off : Tls::verify;
  } else if (mode == "off" && tls_ca.empty()) {
    tls = Tls::off;
  } else if (mode == "ca") {
    // Anyone can get a certificate for some name from the system's authorities, so without a name check they prove
    // nothing.
    if (tls_ca.empty()) throw std::invalid_argument("tls=ca needs the authority to trust: add &tls_ca=FILE");
    tls = Tls::ca;
  } else if (mode != "verify") {
    refuse_options();
  }
}

}  // namespace seckill::sql
