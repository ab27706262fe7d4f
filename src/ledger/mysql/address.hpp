#pragma once

#include "base/store_url.hpp"

namespace seckill::sql {

// mysql://USER:PASSWORD@HOST[:PORT]/DATABASE[?tls=verify|ca|off&tls_ca=FILE]
struct MysqlAddress {
  // What is checked of the server's certificate: with `ca` its authority, and with `verify` its name too.
  enum class Tls { off, ca, verify };

  // Throws std::invalid_argument, which never shows the password.
  explicit MysqlAddress(std::string_view url);

  std::string name() const { return "mysql://" + server.text() + "/" + database; }

  HostPort server;
  std::string user;
  std::string password;
  std::string database;
  // For a server on this machine, the default is `off`.
  Tls tls = Tls::verify;
  // Empty means the system's authorities.
  std::string tls_ca;
};

}  // namespace seckill::sql
