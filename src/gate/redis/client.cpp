#include "gate/redis/client.hpp"

#include <fmt/core.h>
#include <hiredis/hiredis.h>

#include <algorithm>

#include "base/handle.hpp"
#include "gate/gate.hpp"

namespace seckill::redis {
namespace {

constexpr timeval primary_timeout{1, 0};
constexpr timeval sentinel_timeout{0, 300'000};

// The server closed the connection, so a new one may well work.
struct Closed : GateError {
  using GateError::GateError;
};

struct UnknownScript : GateError {
  using GateError::GateError;
};

void flatten(const redisReply& reply, Reply& into) {
  if (reply.type == REDIS_REPLY_ARRAY) {
    for (const redisReply* element : std::span(reply.element, reply.elements)) flatten(*element, into);
  } else if (reply.type == REDIS_REPLY_INTEGER) {
    into.push_back(std::to_string(reply.integer));
  } else {
    into.emplace_back(std::string_view(reply.str, reply.len));
  }
}

}  // namespace

class Link {
 public:
  Link(const HostPort& server, timeval timeout, std::string_view user, std::string_view password)
      : name_(server.text()), context_(redisConnectWithTimeout(server.host.c_str(), server.port, timeout)) {
    if (!context_) throw std::bad_alloc();
    if (context_->err || redisSetTimeout(context_.get(), timeout) != REDIS_OK)
      throw GateError(describe(context_->errstr));
    if (!password.empty()) call({"AUTH", user.empty() ? "default" : user, password});
  }

  Reply call(const Words& command) {
    std::vector<const char*> starts;
    std::vector<std::size_t> sizes;
    for (const std::string_view word : command) {
      starts.push_back(word.data());
      sizes.push_back(word.size());
    }
    const Handle<redisReply, freeReplyObject> reply(static_cast<redisReply*>(
        redisCommandArgv(context_.get(), static_cast<int>(command.size()), starts.data(), sizes.data())));
    if (!reply) {
      if (context_->err == REDIS_ERR_EOF || errno == ECONNRESET || errno == EPIPE)
        throw Closed(describe(context_->errstr));
      throw GateError(describe(errno == EAGAIN ? "no answer in time" : context_->errstr));
    }
    if (reply->type == REDIS_REPLY_ERROR) {
      const std::string_view error(reply->str, reply->len);
      if (error.starts_with("NOSCRIPT")) throw UnknownScript(describe(error));
      if (error.starts_with("OOM")) throw GateFull(describe(error));
      // An error can quote the command's arguments.
      throw GateError(describe(command.front() == "AUTH" ? "the user or password was refused" : error));
    }
    Reply flat;
    flatten(*reply, flat);
    return flat;
  }

  std::string describe(std::string_view fault) const { return fmt::format("Redis at {}: {}", name_, fault); }

 private:
  std::string name_;
  Handle<redisContext, redisFree> context_;
};

Address::Address(std::string_view url) {
  StoreUrl parts(url);
  const bool sentinel = parts.scheme == "redis+sentinel";
  if (!sentinel && parts.scheme != "redis")
    throw std::invalid_argument("it must start with redis:// or redis+sentinel://");
  parts.default_port(sentinel ? 26379 : 6379);
  hosts = parts.hosts;
  user = parts.user;
  password = parts.password;
  std::span path(parts.path);
  if (sentinel) {
    if (path.empty()) throw std::invalid_argument("it must name the master, as in redis+sentinel://HOST:PORT/MASTER");
    master = path.front();
    path = path.subspan(1);
    sentinel_user = parts.take_option("sentinel_user");
    sentinel_password = parts.take_option("sentinel_password");
  } else if (hosts.size() > 1) {
    throw std::invalid_argument("only redis+sentinel:// takes several hosts");
  }
  if (!path.empty()) database = path.front();
  if (path.size() > 1 || !parse_integer<unsigned>(database))
    throw std::invalid_argument("its database must be a number");
  if (!user.empty() && password.empty()) throw std::invalid_argument("write the password as in redis://:PASSWORD@HOST");
  if (!parts.options.empty()) throw std::invalid_argument("its only options are sentinel_user and sentinel_password");
}

Client::Client(Address address) : address_(std::move(address)) { connect(); }
Client::~Client() = default;

Reply Client::call(const Words& command) {
  for (bool fresh = !link_;; fresh = true) {
    if (fresh) connect();
    try {
      return link_->call(command);
    } catch (const UnknownScript&) {
      throw;
    } catch (const GateFull&) {
      throw;
    } catch (const Closed&) {
      link_.reset();
      if (fresh) throw;
    } catch (const GateError&) {
      // It may have become a replica, or may still send the answer.
      link_.reset();
      throw;
    }
  }
}

Reply Client::run_script(std::string_view source, std::span<const std::string> keys, const Words& arguments) {
  std::string& sha = scripts_[source];
  if (sha.empty()) sha = call({"SCRIPT", "LOAD", source}).at(0);
  const std::string key_count = std::to_string(keys.size());
  Words command{"EVALSHA", sha, key_count};
  command.insert(command.end(), keys.begin(), keys.end());
  command.insert(command.end(), arguments.begin(), arguments.end());
  try {
    return call(command);
  } catch (const UnknownScript&) {
    command[0] = "EVAL";
    command[1] = source;
    return call(command);
  }
}

void Client::connect() {
  auto link = std::make_unique<Link>(find_primary(), primary_timeout, address_.user, address_.password);
  if (address_.database != "0") link->call({"SELECT", address_.database});
  if (link->call({"ROLE"}).at(0) != "master") throw GateError(link->describe("it is not the primary"));
  if (!link->call({"INFO", "memory"}).at(0).contains("maxmemory_policy:noeviction")) {
    throw GateError(link->describe("it may evict keys: set maxmemory-policy to noeviction"));
  }
  link_ = std::move(link);
}

HostPort Client::find_primary() {
  auto& hosts = address_.hosts;
  if (address_.master.empty()) return hosts.front();
  std::string fault;
  for (HostPort& host : hosts) {
    try {
      Link sentinel(host, sentinel_timeout, address_.sentinel_user, address_.sentinel_password);
      const Reply primary = sentinel.call({"SENTINEL", "get-master-addr-by-name", address_.master});
      if (primary.size() != 2) throw GateError(sentinel.describe("this sentinel knows no master " + address_.master));
      // The one that answered is asked first next time.
      std::swap(host, hosts.front());
      return {primary[0], parse_integer<std::uint16_t>(primary[1]).value_or(0)};
    } catch (const GateError& failure) {
      fault = failure.what();
    }
  }
  throw GateError(fault);
}

}  // namespace seckill::redis
