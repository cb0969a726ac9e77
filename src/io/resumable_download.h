#pragma once

#include <filesystem>
#include <functional>

#include "io/transport.h"

namespace farside {

struct ResumableDownload {
  std::string url;
  std::uint64_t bytes = 0;
  /// Keeps the pieces that have arrived. It is the caller's to remove.
  std::filesystem::path folder;
  std::uint64_t pieceBytes = 2 << 20;
};

/// Waits for a file of a known size, and asks only for the pieces that the folder lacks. `progress` gets the bytes in
/// hand, before each request and at the end. Throws Error.
Bytes download(const ResumableDownload& file, const TransportSettings& settings,
               const std::function<void(std::uint64_t)>& progress);

}  // namespace farside
