#include <fmt/format.h>

#include <algorithm>

#include "tiles/footprint_gdal.h"
#include "tiles/gdal/raster_bands.h"
#include "tiles/gdal/raster_projection.h"
#include "tiles/gdal/raster_writing.h"

namespace farside::gdal {
namespace {

constexpr std::array<std::string_view, 7> kSequentialDrivers{"PNG", "JPEG", "AAIGrid", "GRASSASCIIGrid",
                                                             "XYZ", "ISG",  "GXF"};

std::optional<std::array<double, 6>> geotransformOf(GDALDatasetH dataset) {
  std::array<double, 6> terms{};
  if (GDALGetGeoTransform(dataset, terms.data()) != CE_None || terms == std::array<double, 6>{0, 1, 0, 0, 0, 1}) {
    if (GDALGetGCPCount(dataset) == 0) return std::nullopt;
    throw Error("", "is placed only by control points; rectify it with gdalwarp");
  }
  // MOLA's labels count their offsets from texel 1, and GDAL reads all labels as counting from 0.
  const char* product = GDALGetMetadataItem(dataset, "DATA_SET_ID", nullptr);
  if (product != nullptr && std::string_view(product).find("MOLA-5-MEGDR") != std::string_view::npos &&
      std::string_view(GDALGetDriverShortName(GDALGetDatasetDriver(dataset))) == "PDS") {
    terms[0] += terms[1];
    terms[3] += terms[5];
  }
  return terms;
}

RasterFacts factsOf(GDALDatasetH dataset, const RasterBands& bands) {
  GDALRasterBandH band = GDALGetRasterBand(dataset, 1);
  const std::string_view driver = GDALGetDriverShortName(GDALGetDatasetDriver(dataset));
  glm::ivec2 block;
  GDALGetBlockSize(band, &block.x, &block.y);
  RasterFacts facts{.size = {GDALGetRasterXSize(dataset), GDALGetRasterYSize(dataset)},
                    .holdsValues = bands.holdsValues(),
                    .isDeep = bands.isDeep(),
                    .mayHaveVoids = bands.mayHaveVoids(),
                    .isStriped = block.x == GDALGetRasterXSize(dataset),
                    .isSequential = std::ranges::count(kSequentialDrivers, driver) != 0,
                    .geotransform = geotransformOf(dataset),
                    .title = GDALGetDescription(band),
                    .unit = GDALGetRasterUnitType(band),
                    .offset = GDALGetRasterOffset(band, nullptr),
                    .classes = bands.classes(dataset)};
  // A JPEG's overviews are its own rows decoded again, or a thumbnail.
  for (int i = 0; driver != "JPEG" && i < GDALGetOverviewCount(band); ++i) {
    GDALRasterBandH overview = GDALGetOverview(band, i);
    if (overview == nullptr) break;
    facts.overviews.emplace_back(GDALGetRasterBandXSize(overview), GDALGetRasterBandYSize(overview));
  }
  return facts;
}

class File final : public RasterFile {
 public:
  explicit File(const std::string& path) : datasets_([path] { return openLocalRaster(path); }) { describe(); }

  File(Bytes bytes, const std::string& name)
      : bytes_(std::move(bytes)),
        memory_(std::in_place, bytes_, name),
        datasets_([this] { return memory_->openRaster(); }) {
    describe();
  }

  const RasterFacts& facts() const override { return facts_; }

  Result<std::vector<double>> readValues(const RasterWindow& window) const override {
    const ErrorTrap quiet;
    return attempt([&] { return datasets_.with([&](void* dataset) { return bands_->readValues(dataset, window); }); });
  }

  Result<std::vector<double>> spreadOfValues(int side) const override {
    const ErrorTrap quiet;
    return attempt(
        [&] { return datasets_.with([&](void* dataset) { return bands_->spreadOfValues(dataset, side); }); });
  }

  Result<std::vector<glm::u8vec4>> readColors(const RasterWindow& window) const override {
    const ErrorTrap quiet;
    return attempt([&] { return datasets_.with([&](void* dataset) { return bands_->readColors(dataset, window); }); });
  }

  void project(std::span<glm::dvec2> points) const override { projection_->project(points); }
  void unproject(std::span<glm::dvec2> points) const override { projection_->unproject(points); }

 private:
  void describe() {
    const ErrorTrap quiet;
    facts_ = datasets_.with([&](void* dataset) {
      projection_.emplace(GDALGetSpatialRef(dataset));
      return factsOf(dataset, bands_.emplace(dataset));
    });
    facts_.crs = projection_->facts();
  }

  Bytes bytes_;
  std::optional<MemoryFile> memory_;
  HandlePool<Owned<GDALClose>> datasets_;
  std::optional<RasterBands> bands_;
  std::optional<RasterProjection> projection_;
  RasterFacts facts_;
};

class Module final : public RasterModule {
 public:
  /// The other side starts GDAL for both.
  Module() { farsideGdalModule(); }

  Result<std::shared_ptr<const RasterFile>> openFile(const std::string& path) const override {
    return attempt([&]() -> std::shared_ptr<const RasterFile> { return std::make_shared<File>(path); });
  }

  Result<std::shared_ptr<const RasterFile>> openBytes(Bytes bytes, const std::string& name) const override {
    return attempt(
        [&]() -> std::shared_ptr<const RasterFile> { return std::make_shared<File>(std::move(bytes), name); });
  }

  bool isRasterDatabase(const std::string& path) const override { return gdal::isRasterDatabase(path); }

  Result<Bytes> encodeGlobe(const GlobeSamples& globe) const override {
    return attempt([&] { return gdal::encodeGlobe(globe); });
  }
};

}  // namespace
}  // namespace farside::gdal

const farside::RasterModule* farsideRasterModule() {
  static const farside::gdal::Module module;
  return &module;
}
