#include "simulation/world.hpp"

#include "gate/memory/memory_gate.hpp"
#include "ledger/sqlite/database.hpp"
#include "ledger/sqlite/folder.hpp"

namespace seckill::simulation {

using enum FaultyDisk::State;

SimulatedNode::SimulatedNode(sql::Database& real_database, const std::unique_ptr<Gate>& real_gate, Link link)
    : database(real_database, link), gate(real_gate, link), stores(database, link.scheduler) {
  stores.writer.start();
  checkout.start();
  housekeeper.start();
  events.start();
}

World::World(std::uint64_t seed, std::size_t nodes) : scheduler(seed), machines_(nodes) {
  reopen_stores();
  run_until([&] { return std::ranges::all_of(machines_, [](const Machine& machine) { return !!machine.node; }); });
}

void World::run_for(Duration duration) {
  run_until([&, end = scheduler.time + duration] { return scheduler.time >= end; });
}

void World::run_until(const std::function<bool()>& done) {
  const auto deadline = scheduler.time + 1min;
  while (!done()) {
    if (scheduler.time > deadline) throw std::runtime_error("a minute went by without the answer");
    scheduler.step();
    tend();
  }
}

World::Machine* World::pick_machine() {
  Machine& machine = machines_[scheduler.pick(std::ssize(machines_))];
  return machine.node && machine.process->alive ? &machine : nullptr;
}

std::int64_t World::last_seq() { return read_head(*observer_).last_seq; }

void World::begin_faults(const Lane& lane, std::vector<ProductId> products) {
  products_ = std::move(products);
  fault_odds_ = 20 << scheduler.pick(5);
  disk.before_each = [this] {
    if (fault_odds_ > 0 && scheduler.one_in(fault_odds_ * 30)) cut_power();
  };
  inject_faults(lane);
}

void World::end_faults() {
  fault_odds_ = 0;
  if (disk.state != off) disk.state = sound;
  for (Machine& machine : machines_) machine.restart_at = machine.process->frozen_until = {};
}

void World::cut_power() {
  ++faults["power cut"];
  power_cut_ = true;
  disk.state = off;
  for (Machine& machine : machines_) machine.process->alive = false;
}

void World::tend() {
  const bool own_commit = machines_.size() == 1;
  for (Machine& machine : machines_) {
    if (machine.node) longest_queue = std::max(longest_queue, machine.node->checkout.waiting());
    if (!machine.node || machine.process->alive) continue;
    ++faults["crash"];
    // A process that is killed writes nothing on its way out.
    if (own_commit) disk.state = off;
    machine.node.reset();
    machine.restart_at = scheduler.time + scheduler.up_to(fault_odds_ > 0 ? 1s : 0s);
  }
  if (disk.state == off) reopen_stores();
  for (Machine& machine : machines_) {
    if (machine.node || scheduler.time < machine.restart_at) continue;
    machine.process = std::make_shared<Process>();
    scheduler.starting = machine.process.get();
    try {
      machine.node = std::make_unique<SimulatedNode>(*database_, gate_,
                                                     Link{scheduler, *machine.process, fault_odds_, !own_commit});
    } catch (const sql::Error&) {
      if (fault_odds_ == 0 && disk.state == sound) throw;
      machine.restart_at = scheduler.time + 100ms;
    }
    if (disk.state == off) return tend();
  }
}

void World::reopen_stores() {
  observer_.reset();
  database_.reset();
  if (std::exchange(power_cut_, false)) {
    disk.lose_power([&] { return scheduler.one_in(2); });
    // The mark is not synced either. Without it the server cannot notice a loss, and the checker has to.
    std::filesystem::resize_file(sql::mark_file(folder()), 0);
  }
  disk.state = sound;
  const std::int64_t odds = std::exchange(fault_odds_, 0);
  database_ = sql::open_sqlite(folder());
  observer_ = database_->connect(sql::Access::read);
  last_seq();
  fault_odds_ = odds;
  if (!gate_ || machines_.size() == 1) gate_ = make_memory_gate();
}

void World::inject_faults(const Lane& lane) {
  if (fault_odds_ == 0) return;
  scheduler.after(scheduler.up_to(1500ms), [this, lane] { inject_faults(lane); });
  Process& victim = *machines_[scheduler.pick(std::ssize(machines_))].process;
  const auto spoil_disk = [&](FaultyDisk::State state) {
    if (disk.state == sound) disk.state = state;
    scheduler.after(scheduler.up_to(500ms), [this, state] { disk.state = disk.state == state ? sound : disk.state; });
  };
  const auto roll_back_later = [&] {
    scheduler.after(scheduler.up_to(1s),
                    [this, lane, levels = gate_->levels(lane, products_), claims = gate_->recount(lane)] {
                      if (fault_odds_ > 0) roll_gate_back(lane, levels, claims);
                    });
  };
  const std::vector<std::pair<std::string_view, std::function<void()>>> kinds{
      {"kill", [&] { victim.alive = false; }},
      {"full disk", [&] { spoil_disk(full); }},
      {"failed sync", [&] { spoil_disk(failing_syncs); }},
      {"freeze", [&] { victim.frozen_until = scheduler.time + scheduler.up_to(5s); }},
      // A lone node's gate dies with it.
      {"gate forgets", [&] { gate_ = make_memory_gate(); }},
      {"gate rolls back", roll_back_later},
  };
  const auto& [name, inject] = kinds[scheduler.pick(std::ssize(kinds) - (machines_.size() == 1 ? 2 : 0))];
  ++faults[name];
  inject();
}

void World::roll_gate_back(const Lane& lane, const std::vector<GateLevel>& levels, const std::vector<Claim>& claims) {
  gate_ = make_memory_gate();
  std::vector<GateLevel> plenty = levels;
  for (GateLevel& level : plenty) level.available = 1'000'000;
  gate_->overwrite(lane, plenty);
  gate_->admit(lane, claims);
  gate_->overwrite(lane, levels);
}

}  // namespace seckill::simulation
