#include "cli/check_ports.hpp"

#include <fmt/core.h>

#include <boost/asio/io_context.hpp>
#include <boost/asio/ip/tcp.hpp>

namespace seckill::cli {
namespace {

using boost::asio::ip::tcp;

// The address has passed check_addresses.
tcp::endpoint resolve(boost::asio::io_context& context, const std::string& address) {
  const std::size_t colon = address.rfind(':');
  std::string host = address.substr(0, colon);
  if (host.starts_with('[')) host = host.substr(1, host.size() - 2);
  return *tcp::resolver(context).resolve(host, address.substr(colon + 1), tcp::resolver::passive).begin();
}

bool overlap(const tcp::endpoint& one, const tcp::endpoint& other) {
  if (one.port() == 0 || one.port() != other.port() || one.protocol() != other.protocol()) return false;
  return one.address() == other.address() || one.address().is_unspecified() || other.address().is_unspecified();
}

}  // namespace

std::vector<std::string> addresses_in_use(const Settings& settings) {
  boost::asio::io_context context;
  if (overlap(resolve(context, settings.listen), resolve(context, settings.admin_listen))) {
    throw std::runtime_error("--listen and --admin-listen have the same port");
  }
  std::vector<std::string> in_use;
  for (const std::string& address : {settings.listen, settings.admin_listen}) {
    const tcp::endpoint endpoint = resolve(context, address);
    tcp::acceptor socket(context);
    boost::system::error_code error;
    std::ignore = socket.open(endpoint.protocol(), error);
    if (!error) {
      socket.set_option(tcp::acceptor::reuse_address(true));
      std::ignore = socket.bind(endpoint, error);
    }
    if (error == boost::asio::error::address_in_use) {
      in_use.push_back(address);
    } else if (error) {
      throw std::runtime_error(fmt::format("cannot listen on {}: {}", address, error.message()));
    }
  }
  return in_use;
}

}  // namespace seckill::cli
