#include "cli/secrets.hpp"

#include <set>
#include <sstream>

#include "base/files.hpp"
#include "base/log.hpp"

namespace seckill::cli {
namespace {

constexpr std::size_t min_secret_bytes = 32;
constexpr std::string_view webhook_prefix = "whsec_";

class SecretStore {
 public:
  explicit SecretStore(const Settings& settings)
      : given_(settings.secrets), file_(settings.data / "secrets.env"), many_nodes_(settings.many_nodes()) {
    if (many_nodes_ || !std::filesystem::exists(file_)) return;
    std::istringstream lines(read_file(file_));
    for (std::string line; std::getline(lines, line);) {
      const std::size_t equals = line.find('=');
      if (equals != std::string::npos) kept_[line.substr(0, equals)] = trim(std::string_view(line).substr(equals + 1));
    }
  }

  std::optional<std::string> find(const std::string& key) const {
    const std::string* secret = lookup(given_, key);
    if (!secret) secret = lookup(kept_, variable_for(key));
    if (!secret) return std::nullopt;
    if (secret->size() < min_secret_bytes) {
      throw std::runtime_error(fmt::format("{} must be at least {} bytes", variable_for(key), min_secret_bytes));
    }
    return *secret;
  }

  std::string find_or_keep(const std::string& key, const std::string& generated, bool in_use = true) {
    if (auto secret = find(key)) return *secret;
    if (many_nodes_ && in_use) {
      throw std::runtime_error(
          fmt::format("{} is required with SECKILL_MYSQL, the same on every node", variable_for(key)));
    }
    if (many_nodes_) return generated;
    changed_ = true;
    return kept_[variable_for(key)] = generated;
  }

  void save() const {
    if (!changed_) return;
    std::string lines;
    for (const auto& [name, secret] : kept_) lines += fmt::format("{}={}\n", name, secret);
    write_private_file(file_, lines);
    log::info("generated the secrets that were not given, and kept them in {}", file_.string());
  }

  const std::filesystem::path& file() const { return file_; }

 private:
  const std::map<std::string, std::string>& given_;
  std::filesystem::path file_;
  bool many_nodes_;
  std::map<std::string, std::string> kept_;
  bool changed_ = false;
};

void check_fit(const api::Secrets& secrets) {
  if (std::set{secrets.token_secret, secrets.admin_key, secrets.shop_key}.size() < 3) {
    throw std::runtime_error("SECKILL_ADMIN_KEY, SECKILL_SHOP_KEY and SECKILL_TOKEN_SECRET must all differ");
  }
  constexpr std::size_t min_webhook_key_bytes = 24;
  const std::string_view webhook = secrets.webhook_secret;
  if (!webhook.starts_with(webhook_prefix) ||
      crypto::decode_base64(webhook.substr(webhook_prefix.size())).value_or("").size() < min_webhook_key_bytes) {
    throw std::runtime_error("SECKILL_WEBHOOK_SECRET must be whsec_ followed by at least 24 bytes in base64");
  }
}

}  // namespace

api::Secrets load_secrets(const Settings& settings) {
  SecretStore store(settings);
  const auto random = [] { return crypto::random_bytes(min_secret_bytes); };
  api::Secrets secrets{
      store.find_or_keep("token-secret", crypto::hex(random())), store.find_or_keep("admin-key", crypto::hex(random())),
      store.find_or_keep("shop-key", crypto::hex(random())),
      store.find_or_keep("webhook-secret", std::string(webhook_prefix) + crypto::base64(random()), false)};
  check_fit(secrets);
  store.save();
  return secrets;
}

std::string load_token_secret(const Settings& settings) {
  const SecretStore store(settings);
  if (auto secret = store.find("token-secret")) return *secret;
  throw std::runtime_error(fmt::format(
      "set SECKILL_TOKEN_SECRET, or name the server's --data folder: {} has no token secret", store.file().string()));
}

}  // namespace seckill::cli
