#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "farside/options.h"
#include "farside/source.h"

// Heights that no package has, which are downloaded once and then used whenever their body is drawn.
namespace farside {

struct Dataset {
  std::string name;
  std::string body;
  std::string description;
  /// Of its download.
  std::uint64_t bytes = 0;
  /// Empty unless it is installed.
  std::string path;
};

/// What Farside keeps on the disk.
struct DataListing {
  std::vector<Dataset> datasets;
  std::string cacheFolder;
  std::uint64_t cacheBytes = 0;
};

DataListing listData();

/// By its own name, or its body's. Throws UsageError.
Dataset findDataset(std::string_view name);

/// Unless it is installed, downloads it or the rest of it, checks it and installs it. Throws Error.
void getDataset(std::string_view name, const Options& options,
                const std::function<void(std::uint64_t bytesDone, std::uint64_t bytes)>& progress);

/// Removes the datasets that are named, and the HTTP cache for `cache`. With no names, all of them go. Throws Error.
void clearData(const std::vector<std::string>& names);

/// The installed datasets of a body, by its address.
std::vector<Source> installedSources(std::string_view body);

}  // namespace farside
