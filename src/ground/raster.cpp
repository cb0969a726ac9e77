#include "ground/raster.h"

#include <fmt/format.h>

#include <algorithm>

#include "ground/raster_meaning.h"
#include "ground/raster_module.h"
#include "io/files.h"
#include "io/text.h"
#include "io/url.h"

namespace farside {
namespace {

namespace fs = std::filesystem;
using namespace std::string_view_literals;

constexpr std::uint64_t kCacheBytes = 768 << 20;
/// Past this, making the coarse levels takes several seconds.
constexpr std::uint64_t kMostTexelsWithoutOverviews = 400'000'000;

constexpr std::array kSignatures{"II*\0"sv,        "MM\0*"sv,   "II+\0"sv,    "MM\0+"sv,          "\x89PNG"sv,
                                 "\xFF\xD8\xFF"sv, "GIF8"sv,    "\xFF\x0A"sv, "\0\0\0\x0CJXL "sv, "EHFA_HEADER_TAG"sv,
                                 "NITF"sv,         "LBLSIZE"sv, "DSAA"sv,     "DSBB"sv,           "DSRB"sv,
                                 "UHL1"sv,         "binterr"sv};
/// netCDF, HDF and JPEG 2000, which need GDAL's plug-ins.
constexpr std::array kUnreadSignatures{"CDF\x01"sv, "CDF\x02"sv,          "CDF\x05"sv,
                                       "\x89HDF"sv, "\x0E\x03\x13\x01"sv, "\0\0\0\x0CjP  "sv};
constexpr std::array kKeywords{"pds_version_id"sv, "odl_version_id"sv, "= isiscube"sv, "<vrtdataset"sv,
                               "<product_observational"sv};
/// Of formats that have no signature, or too short a one.
constexpr std::array kExtensions{".hgt"sv,  ".img"sv, ".bil"sv, ".bip"sv, ".bsq"sv,  ".flt"sv, ".dem"sv, ".ers"sv,
                                 ".sdat"sv, ".rst"sv, ".gtx"sv, ".bmp"sv, ".webp"sv, ".xyz"sv, ".adf"sv, ".pix"sv,
                                 ".grd"sv,  ".ter"sv, ".hf2"sv, ".hfz"sv, ".zmap"sv, ".gxf"sv, ".byn"sv, ".isg"sv};

bool startsWithAny(std::string_view start, std::span<const std::string_view> signatures) {
  return std::ranges::any_of(signatures, [&](std::string_view signature) { return start.starts_with(signature); });
}

bool isRaster(std::string_view start, const fs::path& name) {
  if (start.empty()) return false;
  if (startsWithAny(start, kSignatures) || std::ranges::count(kExtensions, lowerCase(name.extension().string())) != 0) {
    return true;
  }
  const std::string text = lowerCase(trimmed(start.substr(0, 2048)));
  if (text.starts_with('{') || text.starts_with('[')) return false;
  return text.starts_with("ncols") || text.starts_with("north:") ||
         std::ranges::any_of(kKeywords, [&](std::string_view word) { return text.contains(word); });
}

/// Some files are known as rasters only by their name, by a header beside them, or by looking inside with GDAL.
bool isLocalRaster(std::string_view start, const fs::path& path) {
  if (start.starts_with("SQLite format 3")) return rasterModule().isRasterDatabase(path.string());
  if (lowerCase(path.filename().string()).ends_with(".hgt.zip")) return true;
  const std::string extension = lowerCase(path.extension().string());
  return (extension.empty() || extension == ".dat" || extension == ".raw") &&
         fileSize(fs::path(path).replace_extension(".hdr"));
}

/// The archives keep a raw grid's description in a file beside it.
fs::path withLabel(const fs::path& path) {
  if (lowerCase(path.extension().string()) != ".img") return path;
  for (const char* extension : {".lbl", ".LBL"}) {
    fs::path label = fs::path(path).replace_extension(extension);
    if (fileSize(label)) return label;
  }
  return path;
}

GroundLayer layerOf(const Source& source, const std::string& name, const std::shared_ptr<const RasterFile>& file,
                    BodyId body, std::shared_ptr<RasterCache> cache) {
  const RasterFacts& facts = file->facts();
  GroundLayer layer{.body = bodyOf(facts.crs), .texels = std::uint64_t{1} * facts.size.x * facts.size.y};
  const auto warn = [&](std::string message) {
    layer.warnings.push_back({Problem::Severity::Warning, name, std::move(message)});
  };
  body = layer.body.value_or(body);
  if (!layer.body && facts.crs.radiusM > 0) {
    warn(fmt::format("no known body has its radius of {:.0f} m, so it is laid on {}", facts.crs.radiusM,
                     bodyOf(body).name));
  }
  if (source.origin) warn("--origin does not move a raster");
  if (facts.overviews.empty() && layer.texels > kMostTexelsWithoutOverviews) {
    warn("has no overviews, so all of it is read before it is drawn; add them with gdaladdo -r average");
  }
  OpenRaster raster{
      name, file, {file, geotransformOf(facts, layer), bodyOf(body).ellipsoid.radiiM.x}, std::move(cache)};
  if (source.opacity) {
    layer.colors = makeRasterOverlay(std::move(raster));
    layer.opacity = static_cast<float>(*source.opacity);
  } else if (facts.holdsValues && (facts.isDeep || source.datum)) {
    layer.heights = makeRasterHeights(std::move(raster), meaningOf(*file, source, body, name, layer));
  } else {
    layer.colors = makeRasterColors(std::move(raster));
  }
  if (!layer.heights && (source.datum || source.shiftM != 0))
    warn("is drawn as colours, so --datum and --shift do nothing");
  return layer;
}

}  // namespace

std::optional<GroundLayer> openRaster(const Source& source, RootPreview& root, BodyId body) {
  static const auto cache = std::make_shared<RasterCache>(kCacheBytes);
  return openRaster(source, root, body, cache);
}

std::optional<GroundLayer> openRaster(const Source& source, RootPreview& root, BodyId body,
                                      std::shared_ptr<RasterCache> cache) {
  const std::string url = root.rootUrl();
  const std::optional<fs::path> path = localPath(url);
  fs::path fileName = isDataUrl(url) ? "data" : fs::path(percentDecode(Url::parse(url).path)).filename();
  const bool isGzipped = lowerCase(fileName.extension().string()) == ".gz";
  if (isGzipped) fileName = fileName.stem();

  const Bytes start = root.start();
  if (startsWithAny(asText(start), kUnreadSignatures)) {
    throw Error(displayUrl(url), "netCDF, HDF and JPEG 2000 are not read; convert it with gdal_translate -of COG");
  }
  const bool isOnDisk = path && !isGzipped;
  if (!isRaster(asText(start), fileName) && !(isOnDisk && isLocalRaster(asText(start), *path))) return std::nullopt;
  const std::string name = displayUrl(url);
  // A URL's name ends up in one of GDAL's paths.
  const std::string plainName = percentEncode(fileName.string());
  const auto file = isOnDisk ? rasterModule().openFile(withLabel(*path).string())
                             : rasterModule().openBytes(root.take(), plainName.empty() ? "raster" : plainName);
  try {
    return layerOf(source, name, *file, body, std::move(cache));
  } catch (const Error& error) {
    throw Error(name, error.message());
  }
}

}  // namespace farside
