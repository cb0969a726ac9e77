// Makes the benchmark scene `city` from New York's building footprints. See docs/buildings.md.

#include <fmt/format.h>

#include <deque>
#include <nlohmann/json.hpp>

#include "atlas.h"
#include "core/job_pool.h"
#include "core/units.h"
#include "formats/image_codec.h"
#include "glb.h"
#include "io/gzip.h"
#include "io/text.h"

namespace farside::city {
namespace {

/// Fifth Avenue at 36th Street. The ground is a plane, clear of the ellipsoid.
constexpr Geodetic kCentre{radiansFromDegrees(40.74967), radiansFromDegrees(-73.98377), 10};
constexpr double kAvenueHeadingDeg = 29;
constexpr double kErrorPerSize = 1.0 / 12;
constexpr int kJpegQuality = 80;
constexpr std::uint64_t kAllLevels = 9;

struct View {
  const char* name;
  glm::dvec3 eyeM;
  double headingDeg;  ///< From the avenues.
  double pitchDeg;
};
constexpr View kViews[] = {{"city", {-150, -650, 620}, 10, -40}, {"street", {12, -40, 2}, 0, 10}};

struct Tile {
  Square square;
  std::string file;
  std::vector<const Tile*> children;
  float topM = 0;
  std::size_t triangles = 0;
  std::optional<Error> failure;
};

/// Like a survey, it is finest in the middle: tiles are 512 m at the edge of the site, and 32 m at its centre.
bool hasChildren(const Square& square) {
  const double distanceM = glm::length(square.originM + square.sizeM / 2);
  if (square.sizeM <= 64) return square.sizeM == 64 && distanceM < 150;
  return distanceM < 7.5 * square.sizeM;
}

std::deque<Tile> planTiles(int levels) {
  std::deque<Tile> tiles;
  const auto add = [&](const Square& square) {
    const glm::ivec2 place((square.originM + kSiteSizeM / 2) / square.sizeM);
    const int level = std::ilogb(kSiteSizeM / square.sizeM);
    return &tiles.emplace_back(Tile{square, fmt::format("tiles/{}-{}-{}.glb", level, place.x, place.y)});
  };
  add({glm::dvec2(-kSiteSizeM / 2), kSiteSizeM});
  for (std::size_t next = 0; next < tiles.size(); ++next) {  // NOLINT(modernize-loop-convert): it grows.
    const Square square = tiles[next].square;
    if (!hasChildren(square) || std::ilogb(kSiteSizeM / square.sizeM) + 1 == levels) continue;
    const double halfM = square.sizeM / 2;
    for (const glm::dvec2 quarter : {glm::dvec2(0, 0), glm::dvec2(1, 0), glm::dvec2(0, 1), glm::dvec2(1, 1)}) {
      tiles[next].children.push_back(add({square.originM + quarter * halfM, halfM}));
    }
  }
  return tiles;
}

void writeTile(const Site& site, const std::filesystem::path& folder, Tile& tile) {
  const Surface surface = buildSurface(site, tile.square);
  for (const glm::vec3& pointM : surface.positionsM) tile.topM = std::max(tile.topM, pointM.z);
  tile.triangles = surface.indices.size() / 3;
  writeFile(folder / tile.file, encodeGlb(surface, encodeJpeg(paintAtlas(site, surface), kJpegQuality)));
}

float highestPointM(const Tile& tile) {
  float topM = tile.topM;
  for (const Tile* child : tile.children) topM = std::max(topM, highestPointM(*child));
  return topM;
}

nlohmann::json describe(const Tile& tile) {
  const double halfM = tile.square.sizeM / 2;
  const glm::dvec2 centreM = tile.square.originM + halfM;
  const double marginM = tile.square.sizeM / 256;  // For the ground's roughness, and for quantisation.
  const double halfHeightM = std::ceil(highestPointM(tile)) / 2;
  nlohmann::json json;
  json["boundingVolume"]["box"] = std::vector<double>{
      centreM.x, centreM.y, halfHeightM, halfM + marginM, 0, 0, 0, halfM + marginM, 0, 0, 0, halfHeightM + marginM};
  json["geometricError"] = tile.children.empty() ? 0 : tile.square.sizeM * kErrorPerSize;
  json["content"]["uri"] = tile.file;
  for (const Tile* child : tile.children) json["children"].push_back(describe(*child));
  return json;
}

std::string describeTileset(const Tile& root, const glm::dmat4& bodyFromSite) {
  nlohmann::json json;
  json["asset"]["version"] = "1.1";
  json["geometricError"] = kSiteSizeM;
  json["root"] = describe(root);
  json["root"]["refine"] = "REPLACE";
  for (int i = 0; i < 16; ++i) json["root"]["transform"].push_back(bodyFromSite[i / 4][i % 4]);
  return json.dump();
}

std::string describeViews(const glm::dmat4& bodyFromSite) {
  std::string text;
  for (const View& view : kViews) {
    const Geodetic eye = kWgs84.toGeodetic(transformPoint(bodyFromSite, view.eyeM));
    text += fmt::format("{} --at={:.6f},{:.6f},{:.1f} --look={},{}\n", view.name, degreesFromRadians(eye.latitudeRad),
                        degreesFromRadians(eye.longitudeRad), eye.heightM, kAvenueHeadingDeg + view.headingDeg,
                        view.pitchDeg);
  }
  return text;
}

void makeCity(const std::filesystem::path& footprints, const std::filesystem::path& folder, int levels) {
  const double turnRad = radiansFromDegrees(kAvenueHeadingDeg);
  const glm::dmat3 enuFromSite(std::cos(turnRad), -std::sin(turnRad), 0, std::sin(turnRad), std::cos(turnRad), 0, 0, 0,
                               1);
  const glm::dmat4 bodyFromSite = kWgs84.bodyFromEnu(kCentre) * glm::dmat4(enuFromSite);
  OutlineFaults faults;
  const Site site(buildingsFrom(readGeoJson(*gunzip(*readFile(footprints)), faults).features, kWgs84, faults),
                  inverseRigid(bodyFromSite));
  faults.throwFirst();  // A benchmark's input has to be exactly what it claims.

  std::filesystem::create_directories(folder / "tiles");
  std::deque<Tile> tiles = planTiles(levels);
  JobPool pool;
  for (Tile& tile : tiles) {
    pool.submit(0, [&] {
      try {
        writeTile(site, folder, tile);
      } catch (const Error& error) {
        tile.failure = error;
      }
    });
  }
  pool.waitUntilIdle();

  std::size_t triangles = 0;
  for (const Tile& tile : tiles) {
    if (tile.failure) throw Error(*tile.failure);
    triangles += tile.triangles;
  }
  writeFile(folder / "views.txt", asBytes(describeViews(bodyFromSite)));
  writeFile(folder / "tileset.json", asBytes(describeTileset(tiles.front(), bodyFromSite)));
  fmt::println("{} tiles, {} triangles", tiles.size(), triangles);
}

}  // namespace
}  // namespace farside::city

int main(int count, char** arguments) {
  using farside::city::kAllLevels;
  const std::uint64_t levels = count == 4 ? farside::parseUnsigned(arguments[3]).value_or(0) : kAllLevels;
  if (count < 3 || count > 4 || levels < 1 || levels > kAllLevels) {
    fmt::println(stderr, "usage: make_city FOOTPRINTS OUTFOLDER [LEVELS, from 1 to {}]", kAllLevels);
    return 2;
  }
  try {
    farside::city::makeCity(arguments[1], arguments[2], static_cast<int>(levels));
  } catch (const std::exception& error) {
    fmt::println(stderr, "make_city: {}", error.what());
    return 1;
  }
}
