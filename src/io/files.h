#pragma once

#include <cstdint>
#include <filesystem>

#include "core/bytes.h"
#include "core/result.h"

namespace farside {

/// The most that one file or reply may hold, before or after inflating, unless the caller says otherwise.
inline constexpr std::uint64_t kFileLimitBytes = 1ULL << 30;

/// Like the reads below, it takes regular files only: a pipe or a device that a tileset names might never end.
Result<std::uint64_t> fileSize(const std::filesystem::path& path);

Result<Bytes> readFile(const std::filesystem::path& path, std::uint64_t limitBytes = kFileLimitBytes);

/// `count` bytes from `offset`, or fewer where the file ends.
Result<Bytes> readFilePart(const std::filesystem::path& path, std::uint64_t offset, std::uint64_t count);

/// The file appears whole or not at all. Throws Error.
void writeFile(const std::filesystem::path& path, ByteView bytes);

/// With those above it, unless it exists. Throws Error.
void makeFolder(const std::filesystem::path& path);

/// Throws the Error that `writeFile` would for a missing folder or permission, so that long work can fail first.
void checkWritable(const std::filesystem::path& path);

}  // namespace farside
