#pragma once

#include <filesystem>

namespace seckill::sql {

// Writes one consistent copy of the ledger in `folder`, also beside a running server. Never overwrites `file`.
void back_up(const std::filesystem::path& folder, const std::filesystem::path& file);

// Makes a backup the ledger of a folder that has none and no server. The sale is paused, since units sold after the
// backup look available, and the ledger has a new id, so that no cursor of the shop's is taken for one of its own.
void restore(const std::filesystem::path& file, const std::filesystem::path& folder);

}  // namespace seckill::sql
