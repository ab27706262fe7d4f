#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

namespace seckill {

struct HostPort {
  std::string host;
  std::uint16_t port = 0;

  std::string text() const { return host + ":" + std::to_string(port); }
};

// SCHEME://USER:PASSWORD@HOST:PORT,HOST:PORT/PATH?OPTION=VALUE, with its parts decoded.
struct StoreUrl {
  // Throws std::invalid_argument, which never quotes the text. A port that is left out is 0.
  explicit StoreUrl(std::string_view text);

  std::string scheme;
  std::string user;
  std::string password;
  std::vector<HostPort> hosts;
  std::vector<std::string> path;
  std::map<std::string, std::string> options;

  // Removes and returns the option. Options that remain at the end are the unknown ones.
  std::string take_option(const std::string& name);
  void default_port(std::uint16_t port);
};

}  // namespace seckill
