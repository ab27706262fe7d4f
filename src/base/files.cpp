#include "base/files.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <fstream>
#include <sstream>

namespace seckill {
namespace {

namespace fs = std::filesystem;

void check(bool succeeded, const fs::path& path) {
  if (!succeeded) throw std::system_error(errno, std::generic_category(), path.string());
}

void sync(const fs::path& path) { check(fsync(File(path, O_RDONLY).descriptor()) == 0, path); }

}  // namespace

File File::create_private(const fs::path& path) { return {path, O_RDWR | O_CREAT}; }

File::File(const fs::path& path, int flags) : descriptor_(open(path.c_str(), flags | O_CLOEXEC, 0600)) {
  check(descriptor_ >= 0, path);
}

File::~File() {
  if (descriptor_ >= 0) close(descriptor_);
}

ScratchFolder::ScratchFolder(const fs::path& parent) {
  std::string pattern = parent / "seckill-XXXXXX";
  check(mkdtemp(pattern.data()) != nullptr, pattern);
  path_ = pattern;
}

ScratchFolder::~ScratchFolder() {
  std::error_code ignored;
  fs::remove_all(path_, ignored);
}

void create_private_folder(const fs::path& folder) {
  if (!fs::create_directories(folder)) return;
  fs::permissions(folder, fs::perms::owner_all);
  sync(folder / "..");
}

std::string read_file(const fs::path& path) {
  const std::ifstream in(path, std::ios::binary);
  check(in.is_open(), path);
  std::ostringstream contents;
  contents << in.rdbuf();
  return contents.str();
}

void rename_durably(const fs::path& from, const fs::path& to) {
  sync(from);
  fs::rename(from, to);
  sync(fs::absolute(to).parent_path());
}

void write_private_file(const fs::path& path, std::string_view contents) {
  const fs::path unfinished = fs::path(path) += ".new";
  fs::remove(unfinished);
  const File file = File::create_private(unfinished);
  // A short write does not set errno. The next write fails and does.
  while (!contents.empty()) {
    const ssize_t written = write(file.descriptor(), contents.data(), contents.size());
    check(written > 0, unfinished);
    contents.remove_prefix(written);
  }
  rename_durably(unfinished, path);
}

}  // namespace seckill
