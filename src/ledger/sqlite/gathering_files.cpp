#include "ledger/sqlite/gathering_files.hpp"

#include <sqlite3.h>

#include <memory>
#include <string>

namespace seckill::sql {
namespace {

using Methods = sqlite3_io_methods;

// The largest page, and so the most that a VFS must take in one write.
constexpr std::size_t max_write_bytes = std::size_t{64} << 10;

// The default VFS's own file follows it in memory.
struct GatheringFile : sqlite3_file {
  bool gathers = false;
  bool refuses = false;
  sqlite3_int64 start = 0;
  std::string held;

  static GatheringFile& of(sqlite3_file* file) { return *static_cast<GatheringFile*>(file); }
  sqlite3_file* real() { return this + 1; }

  int flush() {
    if (held.empty()) return SQLITE_OK;
    const int result = real()->pMethods->xWrite(real(), held.data(), static_cast<int>(held.size()), start);
    held.clear();
    return result;
  }
};

template <auto Method>
constexpr auto forward_call = [](sqlite3_file* file, auto... arguments) {
  sqlite3_file* real = GatheringFile::of(file).real();
  return (real->pMethods->*Method)(real, arguments...);
};

template <auto Method>
constexpr auto after_flush = [](sqlite3_file* file, auto... arguments) {
  const int result = GatheringFile::of(file).flush();
  return result == SQLITE_OK ? forward_call<Method>(file, arguments...) : result;
};

int write(sqlite3_file* opened, const void* bytes, int size, sqlite3_int64 offset) noexcept {
  GatheringFile& file = GatheringFile::of(opened);
  if (file.refuses) return SQLITE_BUSY;
  if (!file.gathers) return forward_call<&Methods::xWrite>(opened, bytes, size, offset);
  // The kernel caches a whole, aligned block as one piece.
  const bool is_adjacent = offset == file.start + std::ssize(file.held) && offset % max_write_bytes != 0 &&
                           file.held.size() + size <= max_write_bytes;
  if (!is_adjacent) {
    if (const int result = file.flush(); result != SQLITE_OK) return result;
    file.start = offset;
  }
  file.held.append(static_cast<const char*>(bytes), size);
  return SQLITE_OK;
}

// Writes that are still buffered were never synced, so they belong to no commit and are dropped.
int close(sqlite3_file* file) {
  const int result = forward_call<&sqlite3_io_methods::xClose>(file);
  std::destroy_at(&GatheringFile::of(file).held);
  return result;
}

const Methods methods{.iVersion = 2,
                      .xClose = close,
                      .xRead = after_flush<&Methods::xRead>,
                      .xWrite = write,
                      .xTruncate = after_flush<&Methods::xTruncate>,
                      .xSync = after_flush<&Methods::xSync>,
                      .xFileSize = after_flush<&Methods::xFileSize>,
                      .xLock = forward_call<&Methods::xLock>,
                      .xUnlock = forward_call<&Methods::xUnlock>,
                      .xCheckReservedLock = forward_call<&Methods::xCheckReservedLock>,
                      .xFileControl = forward_call<&Methods::xFileControl>,
                      .xSectorSize = forward_call<&Methods::xSectorSize>,
                      .xDeviceCharacteristics = forward_call<&Methods::xDeviceCharacteristics>,
                      .xShmMap = forward_call<&Methods::xShmMap>,
                      .xShmLock = forward_call<&Methods::xShmLock>,
                      .xShmBarrier = forward_call<&Methods::xShmBarrier>,
                      .xShmUnmap = forward_call<&Methods::xShmUnmap>};

int open(sqlite3_vfs*, const char* path, sqlite3_file* space, int flags, int* opened_as) {
  GatheringFile& file = *new (space) GatheringFile{};
  sqlite3_vfs* system = sqlite3_vfs_find(nullptr);
  const int result = system->xOpen(system, path, file.real(), flags, opened_as);
  if (file.real()->pMethods) file.pMethods = &methods;
  // Without POWERSAFE_OVERWRITE, SQLite pads a commit and writes the end of the padding after the sync, so writes must
  // not be buffered.
  file.gathers = result == SQLITE_OK && (flags & (SQLITE_OPEN_MAIN_DB | SQLITE_OPEN_WAL)) &&
                 (methods.xDeviceCharacteristics(&file) & SQLITE_IOCAP_POWERSAFE_OVERWRITE);
  return result;
}

int remove(sqlite3_vfs*, const char* path, int sync_folder) {
  sqlite3_vfs* system = sqlite3_vfs_find(nullptr);
  return system->xDelete(system, path, sync_folder);
}

// Null unless it is open.
GatheringFile* file_of(sqlite3* connection, int which) {
  sqlite3_file* file = nullptr;
  sqlite3_file_control(connection, "main", which, static_cast<void*>(&file));
  return file && file->pMethods == &methods ? &GatheringFile::of(file) : nullptr;
}

}  // namespace

const char* gathering_vfs() {
  static sqlite3_vfs vfs = [] {
    sqlite3_vfs made = *sqlite3_vfs_find(nullptr);
    made.zName = "gathering";
    made.szOsFile += sizeof(GatheringFile);
    made.xOpen = open;
    made.xDelete = remove;
    return made;
  }();
  [[maybe_unused]] static const int registered = sqlite3_vfs_register(&vfs, 0);
  return vfs.zName;
}

void refuse_database_writes(sqlite3* connection, bool refuse) {
  file_of(connection, SQLITE_FCNTL_FILE_POINTER)->refuses = refuse;
}

void drop_held_writes(sqlite3* connection) {
  for (const int which : {SQLITE_FCNTL_FILE_POINTER, SQLITE_FCNTL_JOURNAL_POINTER}) {
    if (GatheringFile* file = file_of(connection, which)) file->held.clear();
  }
}

}  // namespace seckill::sql
