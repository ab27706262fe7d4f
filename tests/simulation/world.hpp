#pragma once

#include "base/files.hpp"
#include "service/node.hpp"
#include "simulation/faulty_disk.hpp"
#include "simulation/faulty_links.hpp"
#include "simulation/history.hpp"

namespace seckill::simulation {

constexpr std::size_t queue_size = 6;

// A node's real services, less those that count traffic and send webhooks.
struct SimulatedNode {
  SimulatedNode(sql::Database& real_database, const std::unique_ptr<Gate>& real_gate, Link link);

  FaultyDatabase database;
  FaultyGate gate;
  Stores stores;
  Checkout checkout{stores, gate, queue_size};
  Orders orders{stores};
  Admin admin{stores};
  EventFeed events{stores};
  Housekeeper housekeeper{stores, checkout, {.details_retention = details_retention}};
};

// One node on its own SQLite ledger, or several that share it and a gate as they would MySQL and Redis.
class World {
 public:
  struct Machine {
    std::shared_ptr<Process> process = std::make_shared<Process>();
    std::unique_ptr<SimulatedNode> node;
    Stopwatch::time_point restart_at;
  };

  World(std::uint64_t seed, std::size_t nodes);

  // Both also replace the nodes that have died.
  void run_for(Duration duration);
  // Throws if `done` is not true within a simulated minute.
  void run_until(const std::function<bool()>& done);

  // Null when the one that was picked is down.
  Machine* pick_machine();
  // Of the database itself, whatever any node believes.
  std::int64_t last_seq();
  sql::Connection& observer() { return *observer_; }
  Gate& gate() { return *gate_; }
  std::filesystem::path folder() const { return folder_.path(); }

  void begin_faults(const Lane& lane, std::vector<ProductId> products);
  void end_faults();
  void cut_power();

  Scheduler scheduler;
  FaultyDisk disk;
  std::size_t longest_queue = 0;
  std::map<std::string_view, std::int64_t> faults;

 private:
  void tend();
  void reopen_stores();
  void inject_faults(const Lane& lane);
  void roll_gate_back(const Lane& lane, const std::vector<GateLevel>& levels, const std::vector<Claim>& claims);

  // In memory: syncs are the faulty disk's business.
  ScratchFolder folder_{"/dev/shm"};
  std::unique_ptr<sql::Database> database_;
  std::unique_ptr<sql::Connection> observer_;
  std::unique_ptr<Gate> gate_;
  std::vector<ProductId> products_;
  std::int64_t fault_odds_ = 0;
  bool power_cut_ = false;
  std::vector<Machine> machines_;
};

}  // namespace seckill::simulation
