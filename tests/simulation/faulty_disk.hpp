#pragma once

#include <functional>
#include <map>
#include <string>
#include <vector>

namespace seckill::simulation {

// While it exists, SQLite's files go through it. It knows which writes have been synced.
class FaultyDisk {
 public:
  enum class State { sound, full, failing_syncs, off };

  FaultyDisk();
  ~FaultyDisk();

  State state = State::sound;
  // Runs ahead of each block written and each sync, and may change the state.
  std::function<void()> before_each = [] {};

  // Leaves each file as it was synced, with those later writes for which `survives` is true. No file may be open.
  void lose_power(const std::function<bool()>& survives);

 private:
  struct Vfs;
  struct Contents {
    std::string synced;
    // Offsets and bytes; no bytes is a truncation.
    std::vector<std::pair<std::size_t, std::string>> unsynced;
    void settle(const std::function<bool()>& survives);
  };

  std::map<std::string, Contents> files_;
  std::map<const void*, std::string> paths_;
};

}  // namespace seckill::simulation
