// Makes a tiled GeoTIFF of invented hills, with overviews, for scripts/bench-raster. See docs/rasters.md.

#include <fmt/format.h>
#include <gdal.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>
#include <stdexcept>

#include "core/bytes.h"
#include "io/text.h"

namespace farside {
namespace {

constexpr int kTile = 256;
constexpr int kOctaves = 12;
/// Every size covers the same square, which is centred on 45 N, 9 E in UTM.
constexpr double kSideM = 100e3;
constexpr std::array kCornerM{450e3, 5033e3};
constexpr double kMeanM = 2500;
constexpr double kSteepness = 0.02;
constexpr std::uint64_t kMostMegabytes = 1'000'000;

using Waves = std::array<std::vector<float>, kOctaves>;

/// The hills are sums of products of these, which is quick enough to keep up with a disk. A level leaves out the waves
/// that it cannot hold.
Waves wavesAlong(int texels, double phaseRad) {
  const double texelM = kSideM / texels;
  Waves waves;
  for (int octave = 0; octave < kOctaves; ++octave) {
    const double lengthM = 0.4 * kSideM * std::pow(0.47, octave);
    const double size = lengthM > 2 * texelM ? std::sqrt(kSteepness * lengthM) : 0;
    for (int i = 0; i < divideUp(texels, kTile) * kTile; ++i) {
      const double turnRad = 2 * std::numbers::pi * (i + 0.5) * texelM / lengthM + phaseRad * (octave + 1);
      waves[octave].push_back(static_cast<float>(size * std::sin(turnRad)));
    }
  }
  return waves;
}

void check(bool isDone) {
  if (!isDone) throw std::runtime_error("the file could not be written");
}

void fill(GDALRasterBandH band) {
  const int side = GDALGetRasterBandXSize(band);
  const Waves across = wavesAlong(side, 1);
  const Waves down = wavesAlong(side, 2.3);
  const int tiles = divideUp(side, kTile);
  std::vector<float> tile(std::size_t{kTile} * kTile);
  for (int index = 0; index < tiles * tiles; ++index) {
    const int column = index % tiles;
    const int row = index / tiles;
    for (int y = 0; y < kTile; ++y) {
      std::array<float, kTile> heightsM;
      heightsM.fill(kMeanM);
      for (int octave = 0; octave < kOctaves; ++octave) {
        const float factor = down[octave][row * kTile + y];
        const float* wave = &across[octave][std::size_t{kTile} * column];
        for (int x = 0; x < kTile; ++x) heightsM[x] += factor * wave[x];
      }
      std::ranges::copy(heightsM, &tile[std::size_t{kTile} * y]);
    }
    check(GDALWriteBlock(band, column, row, tile.data()) == CE_None);
  }
}

void makeRaster(const char* path, double bytes) {
  // The overviews add a third.
  const int side = static_cast<int>(std::sqrt(0.75 * bytes / sizeof(float)));
  GDALAllRegister();
  const char* const options[] = {"TILED=YES", "BIGTIFF=YES", "SPARSE_OK=YES", nullptr};
  GDALDatasetH dataset = GDALCreate(GDALGetDriverByName("GTiff"), path, side, side, 1, GDT_Float32, options);
  check(dataset != nullptr);
  std::array<double, 6> geotransform{kCornerM[0], kSideM / side, 0, kCornerM[1], 0, -kSideM / side};
  check(GDALSetGeoTransform(dataset, geotransform.data()) == CE_None);
  check(GDALSetProjection(dataset, "EPSG:32632") == CE_None);
  std::vector<int> factors;
  for (int factor = 2; 2 * side / factor > kTile; factor *= 2) factors.push_back(factor);
  check(GDALBuildOverviews(dataset, "NONE", static_cast<int>(factors.size()), factors.data(), 0, nullptr, nullptr,
                           nullptr) == CE_None);
  GDALRasterBandH band = GDALGetRasterBand(dataset, 1);
  fill(band);
  for (int i = 0; i < GDALGetOverviewCount(band); ++i) fill(GDALGetOverview(band, i));
  check(GDALClose(dataset) == CE_None);
  fmt::println("{0}x{0} texels of {1:.2f} m, with {2} overviews", side, kSideM / side, factors.size());
}

}  // namespace
}  // namespace farside

int main(int count, char** arguments) {
  const std::uint64_t megabytes = count == 3 ? farside::parseUnsigned(arguments[2]).value_or(0) : 0;
  if (megabytes < 1 || megabytes > farside::kMostMegabytes) {
    fmt::println(stderr, "usage: make_raster FILE.tif MEGABYTES");
    return 2;
  }
  try {
    farside::makeRaster(arguments[1], 1e6 * static_cast<double>(megabytes));
  } catch (const std::exception& error) {
    fmt::println(stderr, "make_raster: {}", error.what());
    return 1;
  }
}
