#pragma once

#include <filesystem>
#include <string>
#include <utility>

namespace seckill {

// An open descriptor. Everything here throws std::system_error, naming the path.
class File {
 public:
  // Opens for reading and writing, creating it for its owner alone if it is missing.
  static File create_private(const std::filesystem::path& path);
  File(const std::filesystem::path& path, int flags);
  File(File&& other) noexcept : descriptor_(std::exchange(other.descriptor_, -1)) {}
  ~File();

  int descriptor() const { return descriptor_; }

 private:
  int descriptor_;
};

// A new private folder for temporary files. The destructor deletes it.
class ScratchFolder {
 public:
  explicit ScratchFolder(const std::filesystem::path& parent = std::filesystem::temp_directory_path());
  ScratchFolder(const ScratchFolder&) = delete;
  ~ScratchFolder();

  const std::filesystem::path& path() const { return path_; }

 private:
  std::filesystem::path path_;
};

void create_private_folder(const std::filesystem::path& folder);
std::string read_file(const std::filesystem::path& path);

// Once these return, the complete file exists under its name, even after a power cut.
void rename_durably(const std::filesystem::path& from, const std::filesystem::path& to);
void write_private_file(const std::filesystem::path& path, std::string_view contents);

}  // namespace seckill
