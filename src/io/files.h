#pragma once

#include <filesystem>

#include "core/bytes.h"
#include "core/result.h"

namespace farside {

Result<Bytes> readFile(const std::filesystem::path& path);

/// The file appears whole or not at all. Throws Error.
void writeFile(const std::filesystem::path& path, ByteView bytes);

}  // namespace farside
