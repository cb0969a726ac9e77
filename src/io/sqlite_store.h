#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>

#include "io/caching_client.h"

namespace farside {

/// One file in `folder`, which processes may share. Over the limit, the least recently used entries go.
/// Destroying the store finishes its writes.
std::unique_ptr<CacheStore> makeSqliteStore(const std::filesystem::path& folder, std::uint64_t limitBytes);

/// Those that the store may keep in `folder`, the database first.
std::vector<std::filesystem::path> sqliteStoreFiles(const std::filesystem::path& folder);

}  // namespace farside
