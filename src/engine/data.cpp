#include "farside/data.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "core/platform.h"
#include "engine/sources.h"
#include "ground/archive_grids.h"
#include "io/resumable_download.h"
#include "io/services.h"
#include "io/sqlite_store.h"
#include "io/text.h"

namespace farside {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kArchiveHost = "pds-geosciences.wustl.edu";

fs::path fileOf(const ArchiveGrid& grid) { return cacheFolder() / "heights" / fmt::format("{}.tif", grid.name); }

fs::path piecesOf(const ArchiveGrid& grid) { return fileOf(grid).replace_extension("pieces"); }

const ArchiveGrid& gridNamed(std::string_view name) {
  const std::string lower = lowerCase(name);
  std::vector<std::string_view> names;
  for (const ArchiveGrid& grid : archiveGrids()) {
    if (lower == grid.name || lower == grid.body) return grid;
    names.push_back(grid.name);
  }
  throw UsageError(std::string(name), fmt::format("is not a dataset; name {}", fmt::join(names, " or ")));
}

Dataset describe(const ArchiveGrid& grid) {
  return {std::string(grid.name), std::string(grid.body), std::string(grid.description), grid.bytes(),
          fileSize(fileOf(grid)) ? fileOf(grid).string() : ""};
}

void removeAll(const fs::path& path) {
  std::error_code code;
  fs::remove_all(path, code);
  if (code) throw Error(path.string(), "cannot be removed: " + code.message());
}

}  // namespace

DataListing listData() {
  DataListing listing{.cacheFolder = cacheFolder().string()};
  std::ranges::transform(archiveGrids(), std::back_inserter(listing.datasets), describe);
  for (const fs::path& file : sqliteStoreFiles(cacheFolder())) {
    if (const Result<std::uint64_t> bytes = fileSize(file)) listing.cacheBytes += *bytes;
  }
  return listing;
}

Dataset findDataset(std::string_view name) { return describe(gridNamed(name)); }

void getDataset(std::string_view name, const Options& options,
                const std::function<void(std::uint64_t bytesDone, std::uint64_t bytes)>& progress) {
  const ArchiveGrid& grid = gridNamed(name);
  const TransportSettings settings = transportSettingsOf({.options = options});
  const Url url = serviceUrl(options.archiveUrl, kArchiveHost, grid.path);
  if (!url.isHttp() || url.host.empty()) throw UsageError("data.url", "must start with http://HOST or https://HOST");
  if (fileSize(fileOf(grid))) return;
  makeFolder(fileOf(grid).parent_path());
  checkWritable(fileOf(grid));

  const Bytes bytes = download({url.text(), grid.bytes(), piecesOf(grid)}, settings, [&](std::uint64_t bytesDone) {
    if (progress) progress(bytesDone, grid.bytes());
  });
  const auto samples = attempt([&] { return checkedSamples(grid, bytes); });
  if (samples) saveGrid(grid, *samples, fileOf(grid));
  removeAll(piecesOf(grid));
  if (!samples) {
    throw Error(displayUrl(url.text()), fmt::format("arrived damaged ({}), and has been discarded; download it again",
                                                    samples.error().message()));
  }
}

void clearData(const std::vector<std::string>& names) {
  // The folder may be one of the user's own, so only Farside's files go. CelesTrak's rules need its record kept.
  std::vector<fs::path> paths;
  const auto add = [&](const ArchiveGrid& grid) { paths.insert(paths.end(), {fileOf(grid), piecesOf(grid)}); };
  if (names.empty() || std::ranges::count(names, "cache") > 0) paths = sqliteStoreFiles(cacheFolder());
  if (names.empty()) std::ranges::for_each(archiveGrids(), add);
  for (const std::string& name : names) {
    if (name != "cache") add(gridNamed(name));
  }
  std::ranges::for_each(paths, removeAll);
}

std::vector<Source> installedSources(std::string_view body) {
  std::vector<Source> sources;
  for (const ArchiveGrid& grid : archiveGrids()) {
    if (grid.body == body && fileSize(fileOf(grid))) sources.push_back({fileOf(grid).string()});
  }
  return sources;
}

}  // namespace farside
