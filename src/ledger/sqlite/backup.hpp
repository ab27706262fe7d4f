#pragma once

#include <filesystem>

namespace seckill::sql {

// Writes a consistent copy of the ledger in `folder`. Safe while a server is running. Never overwrites `file`.
void back_up(const std::filesystem::path& folder, const std::filesystem::path& file);

// Restores a backup into a folder that has no ledger and no running server. The sale is paused, because units sold
// after the backup look available. The ledger gets a new id, so that it does not accept the shop's old cursors.
void restore(const std::filesystem::path& file, const std::filesystem::path& folder);

}  // namespace seckill::sql
