#include "simulation/faulty_disk.hpp"

#include <sqlite3.h>

#include <filesystem>
#include <fstream>
#include <utility>

#include "base/files.hpp"

namespace seckill::simulation {

// The system's VFS, with the calls that change a file replaced.
struct FaultyDisk::Vfs {
  static inline FaultyDisk* disk;
  static inline sqlite3_vfs* system;
  static inline sqlite3_vfs replacement;
  // The system has one table of methods for a database, and another for its log.
  struct Methods : sqlite3_io_methods {
    const sqlite3_io_methods* real;
  };
  static inline std::map<const sqlite3_io_methods*, Methods> methods;

  static const sqlite3_io_methods& real(sqlite3_file* file) {
    return *static_cast<const Methods*>(file->pMethods)->real;
  }
  static Contents& contents(sqlite3_file* file) { return disk->files_[disk->paths_.at(file)]; }

  static int open(sqlite3_vfs*, const char* path, sqlite3_file* file, int flags, int* opened_as) {
    const int result = system->xOpen(system, path, file, flags, opened_as);
    if (result != SQLITE_OK || !path) return result;
    disk->paths_[file] = path;
    if (!disk->files_.contains(path)) disk->files_[path].synced = read_file(path);
    Methods& changed = methods[file->pMethods] = {*file->pMethods, file->pMethods};
    changed.xWrite = write;
    changed.xTruncate = truncate;
    changed.xSync = sync;
    file->pMethods = &changed;
    return SQLITE_OK;
  }

  // A long write can fail part-way, and any of its blocks can be lost.
  static int write(sqlite3_file* file, const void* bytes, int size, sqlite3_int64 offset) {
    constexpr int block = 4096;
    int result = SQLITE_OK;
    for (int done = 0; done < size && result == SQLITE_OK; done += block) {
      result = write_block(file, static_cast<const char*>(bytes) + done, std::min(block, size - done), offset + done);
    }
    return result;
  }

  static int write_block(sqlite3_file* file, const char* bytes, int size, sqlite3_int64 offset) {
    disk->before_each();
    if (disk->state == State::full) return SQLITE_FULL;
    if (disk->state == State::off) return SQLITE_IOERR_WRITE;
    contents(file).unsynced.emplace_back(offset, std::string(bytes, size));
    return real(file).xWrite(file, bytes, size, offset);
  }

  static int truncate(sqlite3_file* file, sqlite3_int64 size) {
    if (disk->state == State::off) return SQLITE_IOERR_TRUNCATE;
    contents(file).unsynced.emplace_back(size, "");
    return real(file).xTruncate(file, size);
  }

  // As on Linux, a failed sync forgets the writes: they can be read, but no later sync stores them.
  static int sync(sqlite3_file* file, int) {
    disk->before_each();
    if (disk->state == State::off) return SQLITE_IOERR_FSYNC;
    const bool works = disk->state != State::failing_syncs;
    contents(file).settle([&] { return works; });
    return works ? SQLITE_OK : SQLITE_IOERR_FSYNC;
  }

  static int remove(sqlite3_vfs*, const char* path, int) {
    if (disk->state == State::off) return SQLITE_IOERR_DELETE;
    disk->files_.erase(path);
    return system->xDelete(system, path, 0);
  }
};

FaultyDisk::FaultyDisk() {
  Vfs::disk = this;
  Vfs::system = sqlite3_vfs_find(nullptr);
  Vfs::replacement = *Vfs::system;
  Vfs::replacement.zName = "faulty";
  Vfs::replacement.xOpen = Vfs::open;
  Vfs::replacement.xDelete = Vfs::remove;
  sqlite3_vfs_register(&Vfs::replacement, 1);
}

FaultyDisk::~FaultyDisk() {
  sqlite3_vfs_unregister(&Vfs::replacement);
  sqlite3_vfs_register(Vfs::system, 1);
}

void FaultyDisk::Contents::settle(const std::function<bool()>& survives) {
  for (const auto& [offset, bytes] : std::exchange(unsynced, {})) {
    if (!survives()) continue;
    synced.resize(bytes.empty() ? offset : std::max(synced.size(), offset + bytes.size()));
    synced.replace(offset, bytes.size(), bytes);
  }
}

void FaultyDisk::lose_power(const std::function<bool()>& survives) {
  for (auto& [path, contents] : files_) {
    if (!std::filesystem::exists(path)) continue;
    contents.settle(survives);
    std::ofstream(path, std::ios::binary) << contents.synced;
  }
}

}  // namespace seckill::simulation
