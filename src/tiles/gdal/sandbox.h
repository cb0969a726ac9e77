#pragma once

#include <gdal.h>

#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/bytes.h"

// GDAL has no network. Bytes in memory go only to drivers whose files cannot name others. A local raster may name
// local files, as a local tileset may.
namespace farside::gdal {

/// Call once, before anything else. It keeps these drivers, and those for rasters.
void start(std::span<const char* const> vectorDrivers);

template <auto kRelease>
struct Releaser {
  void operator()(void* handle) const { kRelease(handle); }
};
template <auto kRelease>
using Owned = std::unique_ptr<void, Releaser<kRelease>>;

/// Throws Error.
Owned<GDALClose> openLocalRaster(const std::string& path);
/// As RasterModule's.
bool isRasterDatabase(const std::string& path);

/// Bytes that GDAL can open by name. They must outlive this.
class MemoryFile {
 public:
  MemoryFile(ByteView bytes, std::string_view name);
  MemoryFile(const MemoryFile&) = delete;
  MemoryFile& operator=(const MemoryFile&) = delete;
  ~MemoryFile();

  const std::string& path() const { return path_; }
  /// Throws Error.
  Owned<GDALClose> openVector(const char* driver, const std::vector<std::string>& options) const;
  Owned<GDALClose> openRaster() const;

 private:
  std::string path_;
};

/// Keeps GDAL's messages on this thread off the terminal, and remembers the first failure.
class ErrorTrap {
 public:
  ErrorTrap();
  ErrorTrap(const ErrorTrap&) = delete;
  ErrorTrap& operator=(const ErrorTrap&) = delete;
  ~ErrorTrap();

  /// Empty if nothing failed.
  const std::string& failure() const { return failure_; }

 private:
  std::string failure_;
};

}  // namespace farside::gdal
