#pragma once

#include "base/store_url.hpp"

namespace seckill::sql {

// mysql://USER:PASSWORD@HOST[:PORT]/DATABASE[?tls=verify|off&tls_ca=FILE]
struct MysqlAddress {
  // Throws std::invalid_argument, which never shows the password.
  explicit MysqlAddress(std::string_view url);

  std::string name() const { return "mysql://" + server.text() + "/" + database; }

  HostPort server;
  std::string user;
  std::string password;
  std::string database;
  // TLS with the server's certificate and name checked. On unless the server is on this machine.
  bool tls = true;
  // Empty is the system's authorities.
  std::string tls_ca;
};

}  // namespace seckill::sql
