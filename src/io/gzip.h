#pragma once

#include <cstdint>

#include "core/bytes.h"
#include "core/result.h"
#include "io/files.h"

namespace farside {

/// Deflate cannot do better than 258 bytes for two bits.
inline constexpr std::uint64_t kBestDeflateRatio = 1032;

bool isGzip(ByteView bytes);

/// Inflates gzipped bytes, and passes others through. The error's `where` is empty.
Result<Bytes> gunzip(Bytes bytes, std::uint64_t limitBytes = kFileLimitBytes);

Bytes gzip(ByteView bytes);

}  // namespace farside
