#include "tiles/gdal/sandbox.h"

#include <cpl_conv.h>
#include <cpl_http.h>
#include <cpl_string.h>
#include <cpl_vsi.h>
#include <fmt/format.h>
#include <ogr_srs_api.h>

#include <algorithm>
#include <atomic>
#include <filesystem>

#include "farside/error.h"

namespace farside::gdal {
namespace {

using Names = std::vector<const char*>;

const Names kSelfContainedRasters{"GTiff", "PNG",     "JPEG",    "WEBP",           "JPEGXL", "GIF",  "BMP",   "SRTMHGT",
                                  "DTED",  "USGSDEM", "AAIGrid", "GRASSASCIIGrid", "GSAG",   "GSBG", "GS7BG", "BT",
                                  "GTX",   "XYZ",     "HF2",     "Terragen",       "ZMap",   "GXF",  "BYN",   "ISG"};
const Names kLinkingRasters{"VRT",  "PDS", "PDS4", "ISIS2", "ISIS3", "VICAR",  "HFA",     "NITF", "ENVI",
                            "EHdr", "ERS", "SAGA", "RST",   "AIG",   "PCIDSK", "RRASTER", "GPKG", "MBTiles"};
const Names kLocalFileSystems{"/vsimem/", "/vsigzip/", "/vsizip/", "/vsisubfile/", "/vsipmtiles/"};
/// It only has to hold what one read decodes: the ground keeps its own.
constexpr std::int64_t kBlockCacheBytes = 128 << 20;

bool isAmong(std::string_view name, std::span<const char* const> names) { return std::ranges::count(names, name) != 0; }

Owned<GDALClose> openRasterWith(Names drivers, const std::string& path, std::string_view remedy) {
  drivers.push_back(nullptr);
  const ErrorTrap trap;
  Owned<GDALClose> dataset(
      GDALOpenEx(path.c_str(), GDAL_OF_RASTER | GDAL_OF_VERBOSE_ERROR, drivers.data(), nullptr, nullptr));
  if (dataset && GDALGetRasterCount(dataset.get()) > 0) return dataset;
  std::string cause = dataset ? "it has no band" : trap.failure();
  if (cause.contains("not recognized as")) cause = "its format is unknown, or its header is missing";
  throw Error("", fmt::format("cannot be read as a raster ({}); {}", cause, remedy));
}

CPLHTTPResult* refuseFetch(const char*, CSLConstList, GDALProgressFunc, void*, CPLHTTPFetchWriteFunc, void*, void*) {
  auto* result = static_cast<CPLHTTPResult*>(CPLCalloc(1, sizeof(CPLHTTPResult)));
  result->nStatus = 1;
  result->pszErrBuf = CPLStrdup("a file may not refer to the network");
  return result;
}

}  // namespace

void start(std::span<const char* const> vectorDrivers) {
  const ErrorTrap quiet;
  CPLSetConfigOption("GDAL_DRIVER_PATH", "disable");
  GDALAllRegister();
  for (int i = GDALGetDriverCount() - 1; i >= 0; --i) {
    GDALDriverH driver = GDALGetDriver(i);
    const std::string_view name = GDALGetDriverShortName(driver);
    if (!isAmong(name, vectorDrivers) && !isAmong(name, kSelfContainedRasters) && !isAmong(name, kLinkingRasters)) {
      GDALDeregisterDriver(driver);
      GDALDestroyDriver(driver);
    }
  }
  // A GeoPackage or MBTiles file can hold SQL, and these extensions would let that read other files.
  CPLSetConfigOption("SPATIALITE_LOAD", "NO");
  CPLSetConfigOption("OGR_SQLITE_LOAD_EXTENSIONS", "");
  CPLSetConfigOption("OGR_SQLITE_ALLOW_EXTERNAL_ACCESS", "NO");
  CPLSetConfigOption("OGR_SQLITE_STATIC_VIRTUAL_OGR", "NO");
  // A VRT can hold Python, and can name a file in any of GDAL's file systems, most of which are services.
  CPLSetConfigOption("GDAL_VRT_ENABLE_PYTHON", "NO");
  char** fileSystems = VSIGetFileSystemsPrefixes();
  for (char** prefix = fileSystems; *prefix != nullptr; ++prefix) {
    if (!isAmong(*prefix, kLocalFileSystems)) VSIRemovePluginHandler(*prefix);
  }
  CSLDestroy(fileSystems);
  VSIRemovePluginHandler("/vsicurl?");  // The list leaves it out.
  // By default GDAL leaves an index beside a gzipped file, and drops a GeoTIFF's vertical system.
  CPLSetConfigOption("CPL_VSIL_GZIP_WRITE_PROPERTIES", "NO");
  CPLSetConfigOption("GTIFF_REPORT_COMPD_CS", "YES");
  GDALSetCacheMax64(kBlockCacheBytes);
  CPLSetConfigOption("CPL_VSIL_CURL_ALLOWED_FILENAME", "none");
  CPLHTTPSetFetchCallback(refuseFetch, nullptr);
  OSRSetPROJEnableNetwork(FALSE);
  // The OpenStreetMap driver spills large files to disk, by default into the working folder.
  std::error_code ignored;
  CPLSetConfigOption("CPL_TMPDIR", std::filesystem::temp_directory_path(ignored).string().c_str());
}

Owned<GDALClose> openLocalRaster(const std::string& path) {
  Names drivers = kSelfContainedRasters;
  drivers.insert(drivers.end(), kLinkingRasters.begin(), kLinkingRasters.end());
  return openRasterWith(drivers, path, "export it as a GeoTIFF");
}

bool isRasterDatabase(const std::string& path) {
  const char* const drivers[] = {"GPKG", "MBTiles", nullptr};
  const ErrorTrap quiet;
  const Owned<GDALClose> dataset(GDALOpenEx(path.c_str(), GDAL_OF_RASTER | GDAL_OF_VECTOR, drivers, nullptr, nullptr));
  return dataset && GDALGetRasterCount(dataset.get()) > 0 && GDALDatasetGetLayerCount(dataset.get()) == 0;
}

MemoryFile::MemoryFile(ByteView bytes, std::string_view name) {
  static std::atomic<std::uint64_t> count = 0;
  path_ = fmt::format("/vsimem/{}/{}", count++, name);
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

Owned<GDALClose> MemoryFile::openRaster() const {
  constexpr std::string_view kRemedy = "download it, with any files that belong to it, and open it from the disk";
  Owned<GDALClose> dataset = openRasterWith(kSelfContainedRasters, path_, kRemedy);
  if (GDALGetMetadataItem(dataset.get(), "OVERVIEW_FILE", "OVERVIEWS") != nullptr) {
    throw Error("", fmt::format("names another file for its overviews; {}", kRemedy));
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
