#include "ground/archive_grids.h"

#include <fmt/format.h>

#include <algorithm>

#include "ground/raster_module.h"
#include "io/files.h"

namespace farside {
namespace {

/// It allows for any grid from 4 samples a degree up.
constexpr double kLandmarkToleranceM = 1000;
/// A longer run is a hole that a disk or a proxy has filled. A copy of LOLA's coarsest grid starts with 2,000.
constexpr int kLongestRunOfZeros = 32'768;

constexpr std::array kGrids{
    ArchiveGrid{.name = "lola",
                .body = "moon",
                .description = "Heights at 1.9 km, from NASA's Lunar Orbiter Laser Altimeter",
                .path = "/lro/lro-l-lola-3-rdr-v1/lrolol_1xxx/data/lola_gdr/cylindrical/img/ldem_16.img",
                .crs = "IAU_2015:30100",
                .rows = 2880,
                .byteOrder = std::endian::little,
                .offsetM = 1'737'400,
                .unitM = 0.5,
                .rangeM = {-9500, 11'200},
                .landmarks = {{{"Mare Tranquillitatis", {23.4, 0.7}, -1900},
                               {"Mare Crisium", {59, 17}, -3600},
                               {"Antoniadi", {185, -69}, -7350}}}},
    ArchiveGrid{.name = "mola",
                .body = "mars",
                .description = "Heights at 3.7 km, from NASA's Mars Orbiter Laser Altimeter",
                .path = "/mgs/mgs-m-mola-5-megdr-l3-v1/mgsl_300x/meg016/megr90n000eb.img",
                .crs = "IAU_2015:49900",
                .rows = 2880,
                .byteOrder = std::endian::big,
                .offsetM = 3'396'000,
                .unitM = 1,
                .rangeM = {-25'000, 22'500},
                .landmarks = {{{"Olympus Mons", {226.9, 17.4}, 21'200},
                               {"Hellas", {70, -42}, -13'850},
                               {"Chryse", {312, 22.3}, -6600}}}}};

}  // namespace

std::span<const ArchiveGrid> archiveGrids() { return kGrids; }

std::vector<std::int16_t> checkedSamples(const ArchiveGrid& grid, ByteView bytes) {
  std::vector<std::int16_t> samples(bytes.size() / 2);
  const std::size_t high = grid.byteOrder == std::endian::big ? 0 : 1;
  int zeros = 0;
  for (std::size_t i = 0; i < samples.size(); ++i) {
    samples[i] = static_cast<std::int16_t>(bytes[2 * i + high] << 8 | bytes[2 * i + 1 - high]);
    const double heightM = samples[i] * grid.unitM;
    if (heightM < grid.rangeM[0] || heightM > grid.rangeM[1]) {
      throw Error("", fmt::format("byte {} gives an impossible height of {} m", 2 * i, heightM));
    }
    zeros = samples[i] == 0 ? zeros + 1 : 0;
    if (zeros > kLongestRunOfZeros) throw Error("", fmt::format("it is blank at byte {}", 2 * i));
  }
  for (const Landmark& landmark : grid.landmarks) {
    const glm::u64vec2 texel(glm::dvec2(landmark.placeDeg.x, 90 - landmark.placeDeg.y) * (grid.rows / 180.0));
    const double heightM = samples.at(texel.y * 2 * grid.rows + texel.x) * grid.unitM;
    if (std::abs(heightM - landmark.heightM) > kLandmarkToleranceM) {
      throw Error("", fmt::format("it puts {} at {} m, not near {} m", landmark.name, heightM, landmark.heightM));
    }
  }
  return samples;
}

void saveGrid(const ArchiveGrid& grid, std::span<const std::int16_t> samples, const std::filesystem::path& path) {
  writeFile(path, *rasterModule().encodeGlobe({samples, grid.rows, grid.crs, grid.offsetM, grid.unitM}));
}

}  // namespace farside
