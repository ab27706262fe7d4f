#pragma once

#include <filesystem>

#include "ledger/sql.hpp"

namespace seckill::sql {

// Opens the ledger in `folder`, or creates one if there has never been one. Locks the folder against other servers. It
// upgrades an older format, after making a copy of the ledger. Throws, naming the file, if the ledger is damaged, has
// lost commits or is from a later release.
std::unique_ptr<Database> open_sqlite(const std::filesystem::path& folder);

}  // namespace seckill::sql
