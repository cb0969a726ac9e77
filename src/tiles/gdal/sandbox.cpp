#include "tiles/gdal/sandbox.h"

#include <cpl_conv.h>
#include <cpl_http.h>
#include <cpl_vsi.h>
#include <fmt/format.h>
#include <ogr_srs_api.h>

#include <algorithm>
#include <atomic>
#include <filesystem>

#include "farside/error.h"

namespace farside::gdal {
namespace {

CPLHTTPResult* refuseFetch(const char*, CSLConstList, GDALProgressFunc, void*, CPLHTTPFetchWriteFunc, void*, void*) {
  auto* result = static_cast<CPLHTTPResult*>(CPLCalloc(1, sizeof(CPLHTTPResult)));
  result->nStatus = 1;
  result->pszErrBuf = CPLStrdup("a file may not refer to the network");
  return result;
}

}  // namespace

void start(std::span<const char* const> drivers) {
  const ErrorTrap quiet;
  CPLSetConfigOption("GDAL_DRIVER_PATH", "disable");
  GDALAllRegister();
  for (int i = GDALGetDriverCount() - 1; i >= 0; --i) {
    GDALDriverH driver = GDALGetDriver(i);
    if (std::ranges::count(drivers, std::string_view(GDALGetDriverShortName(driver))) == 0) {
      GDALDeregisterDriver(driver);
      GDALDestroyDriver(driver);
    }
  }
  // A GeoPackage or MBTiles file can hold SQL, and these extensions would let that read other files.
  CPLSetConfigOption("SPATIALITE_LOAD", "NO");
  CPLSetConfigOption("OGR_SQLITE_LOAD_EXTENSIONS", "");
  CPLSetConfigOption("OGR_SQLITE_ALLOW_EXTERNAL_ACCESS", "NO");
  CPLSetConfigOption("OGR_SQLITE_STATIC_VIRTUAL_OGR", "NO");
  CPLSetConfigOption("GDAL_PAM_ENABLED", "NO");
  CPLSetConfigOption("CPL_VSIL_CURL_ALLOWED_FILENAME", "none");
  CPLHTTPSetFetchCallback(refuseFetch, nullptr);
  OSRSetPROJEnableNetwork(FALSE);
  // The OpenStreetMap driver spills large files to disk, by default into the working folder.
  std::error_code ignored;
  CPLSetConfigOption("CPL_TMPDIR", std::filesystem::temp_directory_path(ignored).string().c_str());
}

MemoryFile::MemoryFile(ByteView bytes, std::string_view extension) {
  static std::atomic<std::uint64_t> count = 0;
  path_ = fmt::format("/vsimem/{}/file.{}", count++, extension);
  // It is only ever opened for reading.
  VSIFCloseL(VSIFileFromMemBuffer(path_.c_str(), const_cast<std::uint8_t*>(bytes.data()), bytes.size(), FALSE));
}

MemoryFile::~MemoryFile() { VSIRmdirRecursive(path_.substr(0, path_.rfind('/')).c_str()); }

Owned<GDALClose> MemoryFile::openVector(const char* driver, const std::vector<std::string>& options) const {
  std::vector<const char*> list(options.size() + 1);
  std::ranges::transform(options, list.begin(), &std::string::c_str);
  const char* const drivers[] = {driver, nullptr};
  const ErrorTrap trap;
  Owned<GDALClose> dataset(GDALOpenEx(path_.c_str(), GDAL_OF_VECTOR | GDAL_OF_READONLY, drivers, list.data(), nullptr));
  if (!dataset) {
    throw Error("", fmt::format("cannot be read as {} vector data ({}); export or download it again", driver,
                                trap.failure().empty() ? "it has no vector layer" : trap.failure()));
  }
  return dataset;
}

ErrorTrap::ErrorTrap() {
  CPLPushErrorHandlerEx(
      [](CPLErr kind, CPLErrorNum, const char* message) {
        std::string& failure = *static_cast<std::string*>(CPLGetErrorHandlerUserData());
        if (kind < CE_Failure || !failure.empty()) return;
        failure = message;
        std::ranges::replace(failure, '\n', ' ');
      },
      &failure_);
}

ErrorTrap::~ErrorTrap() { CPLPopErrorHandler(); }

}  // namespace farside::gdal
