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

/// Downloads it, or the rest of it, and installs it once it has been checked. Throws Error.
void getDataset(std::string_view name, const Options& options,
                const std::function<void(std::uint64_t bytesDone, std::uint64_t bytes)>& progress);

/// Removes the datasets that are named. With no names, it removes them all and the cache. Throws Error.
void clearData(const std::vector<std::string>& names);

/// The installed datasets of a body, by its address.
std::vector<Source> installedSources(std::string_view body);

}  // namespace farside
