#pragma once

#include <filesystem>

#include "ledger/sql.hpp"

namespace seckill::sql {

inline std::filesystem::path ledger_file(const std::filesystem::path& folder) { return folder / "ledger.db"; }

// Opens the ledger in `folder`, or starts one where there has never been one. Holds the folder against other servers.
// Throws, naming the file, if the ledger is damaged, has lost commits or is from a later release.
std::unique_ptr<Database> open_sqlite(const std::filesystem::path& folder);

}  // namespace seckill::sql
