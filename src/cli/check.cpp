#include "cli/check.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <linux/magic.h>
#include <sys/resource.h>
#include <sys/timex.h>
#include <sys/vfs.h>
#include <unistd.h>

#include <algorithm>

#include "cli/secrets.hpp"
#include "cli/serve.hpp"
#include "gate/redis/redis_gate.hpp"
#include "ledger/format.hpp"
#include "ledger/mysql/connection.hpp"
#include "ledger/sqlite/connection.hpp"
#include "ledger/sqlite/folder.hpp"

namespace seckill::cli {
namespace {

namespace fs = std::filesystem;

// A check that fails outright throws instead.
struct Finding {
  std::string seen;
  bool good = true;
  std::string remedy;
};

Finding descriptors() {
  rlimit files{};
  getrlimit(RLIMIT_NOFILE, &files);
  return {fmt::format("up to {} may be open, and each connection takes one", files.rlim_max), files.rlim_max >= 65'536,
          "Raise the hard limit: LimitNOFILE=1048576 under systemd, or --ulimit nofile=1048576 under Docker."};
}

Finding backlog() {
  const std::int64_t most = parse_integer(trim(read_file("/proc/sys/net/core/somaxconn"))).value_or(0);
  return {fmt::format("{} connections may wait to be accepted", most), most >= 4096,
          "Run sysctl -w net.core.somaxconn=65535."};
}

Finding machine_clock() {
  timex state{};
  const bool synchronised = ntp_adjtime(&state) != TIME_ERROR;
  return {synchronised ? "synchronised" : "not synchronised", synchronised,
          "Sales open, and tokens expire, by this clock: run chrony or systemd-timesyncd."};
}

// The data folder, or where it will be made.
fs::path nearest_folder(const Settings& settings) {
  fs::path folder = fs::absolute(settings.data);
  while (!fs::exists(folder)) folder = folder.parent_path();
  return folder;
}

Finding disk(const Settings& settings) {
  const fs::path folder = nearest_folder(settings);
  struct statfs system{};
  statfs(folder.c_str(), &system);
  constexpr std::array<std::int64_t, 5> unfit{TMPFS_MAGIC, RAMFS_MAGIC, NFS_SUPER_MAGIC, CIFS_SUPER_MAGIC,
                                              SMB2_SUPER_MAGIC};
  if (std::ranges::count(unfit, system.f_type) > 0) {
    throw std::runtime_error(
        fmt::format("{} is in memory or on the network: put --data on a local disk", folder.string()));
  }
  const std::uintmax_t megabytes = fs::space(folder).available / 1'000'000;
  return {fmt::format("{} MB free in {}", megabytes, folder.string()), megabytes >= 2000,
          "A million orders with their events take 500 MB or more: free some space."};
}

Finding disk_sync(const Settings& settings) {
  const ScratchFolder scratch(nearest_folder(settings));
  const File file = File::create_private(scratch.path() / "probe");
  const std::string block(std::size_t{64} << 10, 'x');
  std::array<double, 21> milliseconds{};
  for (double& took : milliseconds) {
    const auto began = Stopwatch::now();
    if (pwrite(file.descriptor(), block.data(), block.size(), 0) < 0 || fdatasync(file.descriptor()) != 0) {
      throw std::system_error(errno, std::generic_category(), "cannot write and sync a file");
    }
    took = (Stopwatch::now() - began) / 1.0ms;
  }
  std::ranges::sort(milliseconds);
  const double median = milliseconds.at(milliseconds.size() / 2);
  return {fmt::format("a sync takes {:.2f} ms", median), median <= 10,
          "Every win waits for up to two: put --data on an SSD."};
}

Finding embedded_ledger(const Settings& settings) {
  const fs::path file = sql::ledger_file(settings.data);
  sql::refuse_if_migrated(settings.data);
  if (!sql::has_sound_ledger(settings.data)) return {fmt::format("{} will be made at the first start", file.string())};
  const auto ledger = sql::connect_sqlite(file, sql::Access::read);
  sql::check_writable(*ledger);
  std::string verdict;
  ledger->run("PRAGMA quick_check(1)", {}, [&](const sql::Row& row) { verdict = row.bytes(0); });
  if (verdict != "ok")
    throw std::runtime_error(fmt::format("{} is damaged, so restore a backup: {}", file.string(), verdict));
  const std::int64_t version = sql::read_format(*ledger).version;
  if (version < sql::current_format.version) {
    if (fs::space(settings.data).available < fs::file_size(file)) {
      throw std::runtime_error(
          fmt::format("{} must be upgraded, and the disk has no room for its copy", file.string()));
    }
    return {fmt::format("{} is whole, in format {}", file.string(), version), false,
            "The next start copies it, and then upgrades it. Older releases cannot use it after that."};
  }
  return {fmt::format("{} is whole", file.string()), sql::ask_integer(*ledger, "SELECT selling FROM meta") == 1,
          "The master switch is off: turn it on in the console."};
}

Finding secrets(const Settings& settings) {
  load_secrets(settings, IfMissing::generate_unsaved);
  const fs::path file = secrets_file(settings);
  const bool exposed = fs::exists(file) && (fs::status(file).permissions() & ~fs::perms::owner_all) != fs::perms::none;
  return {exposed ? "others may read the generated ones" : "fit, or will be generated", !exposed,
          "Run chmod 600 " + file.string()};
}

Finding addresses(const Settings& settings) {
  check_addresses(settings);
  const bool everywhere = settings.admin_listen.starts_with("0.0.0.0:") || settings.admin_listen.starts_with("[::]:");
  return {fmt::format("public {}, private {}", settings.listen, settings.admin_listen), !everywhere,
          "The private one is on every interface: give --admin-listen a private address, or a firewall."};
}

Finding redis(const Settings& settings) {
  if (!settings.secrets.contains("redis")) throw std::runtime_error("SECKILL_REDIS must be given with SECKILL_MYSQL");
  if (examine_redis(settings.secrets.at("redis")).eviction_is_known) return {"runs the scripts, and evicts nothing"};
  return {"runs the scripts, but does not show whether it evicts keys", false,
          "Make sure that its maxmemory-policy is noeviction, or let this user run INFO."};
}

Finding mysql(const Settings& settings, Clock& clock) {
  if (!settings.many_nodes()) throw std::runtime_error("SECKILL_MYSQL must be given with SECKILL_REDIS");
  sql::MysqlPeer peer{sql::MysqlAddress(settings.secrets.at("mysql")), clock};
  sql::connect_mysql(peer, sql::Access::write)->run("SELECT 1");
  const Duration offset = std::chrono::abs(clock.now() - Clock::machine_time());
  return {fmt::format("syncs its commits; its clock is {} ms from this machine's", offset.count()), offset < 1s,
          "The sale goes by the database's clock: synchronise both."};
}

}  // namespace

bool run_checks(const Settings& settings, Clock& clock) {
  bool passed = true;
  const auto check = [&](std::string_view subject, auto examine, auto&... arguments) {
    const auto print = [&](std::string_view grade, std::string_view text) {
      fmt::print("{:6}{:17}{}\n", grade, subject, text);
    };
    try {
      const Finding finding = examine(arguments...);
      print(finding.good ? "ok" : "warn", finding.seen);
      if (!finding.good) fmt::print("{:23}{}\n", "", finding.remedy);
    } catch (const std::exception& fault) {
      print("FAIL", fault.what());
      passed = false;
    }
  };
  check("descriptors", descriptors);
  check("backlog", backlog);
  check("clock", machine_clock);
  check("secrets", secrets, settings);
  check("addresses", addresses, settings);
  if (settings.many_nodes() || settings.secrets.contains("redis")) {
    check("Redis", redis, settings);
    check("MySQL", mysql, settings, clock);
  } else {
    check("disk", disk, settings);
    check("disk sync", disk_sync, settings);
    check("ledger", embedded_ledger, settings);
  }
  return passed;
}

}  // namespace seckill::cli
