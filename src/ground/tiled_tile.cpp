#include "ground/tiled_tile.h"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

#include "formats/image_codec.h"

namespace farside::tiled {
namespace {

constexpr std::uint32_t kWidestTilePx = 4096;
constexpr float kHoleMarginPx = 8;

double cross(glm::dvec2 a, glm::dvec2 b) { return a.x * b.y - a.y * b.x; }

template <class T>
std::size_t bytesIn(const std::vector<T>& values) {
  return values.size() * sizeof(T);
}

/// Gives each NaN the nearest height, so that filters can reach into holes, and fades the cover out round them.
void coverHoles(Tile& tile) {
  std::vector<float>& heightsM = tile.heightsM.values;
  tile.cover = {1, {1}};
  if (std::ranges::none_of(heightsM, [](float heightM) { return std::isnan(heightM); })) return;

  const int side = tile.heightsM.side;
  std::vector<float> toHolePx(heightsM.size());
  std::vector<float> toDataPx(heightsM.size());
  for (std::size_t i = 0; i < heightsM.size(); ++i) {
    (std::isnan(heightsM[i]) ? toDataPx : toHolePx)[i] = INFINITY;
    if (std::isnan(heightsM[i])) heightsM[i] = 0;
  }
  // A chamfer distance, in a sweep each way.
  for (const int step : {1, -1}) {
    for (int i = step > 0 ? 0 : side * side - 1; i >= 0 && i < side * side; i += step) {
      for (const glm::ivec2 offset : {glm::ivec2(1, 0), {0, 1}, {1, 1}, {-1, 1}}) {
        const glm::ivec2 from = glm::ivec2(i % side, i / side) - offset * step;
        if (from.x < 0 || from.y < 0 || from.x >= side || from.y >= side) continue;
        const int j = from.y * side + from.x;
        const float lengthPx = glm::length(glm::vec2(offset));
        toHolePx[i] = std::min(toHolePx[i], toHolePx[j] + lengthPx);
        if (toDataPx[j] + lengthPx >= toDataPx[i]) continue;
        toDataPx[i] = toDataPx[j] + lengthPx;
        heightsM[i] = heightsM[j];
      }
    }
  }
  for (float& distancePx : toHolePx) distancePx = glm::smoothstep(0.0F, kHoleMarginPx, distancePx);
  tile.cover = {side, std::move(toHolePx)};
}

float decodeHeightM(const std::uint8_t* rgba, Encoding encoding) {
  const int code = rgba[0] << 16 | rgba[1] << 8 | rgba[2];
  if (code == 0 || rgba[3] == 0) return NAN;
  return static_cast<float>(encoding == Encoding::Terrarium ? code / 256.0 - 32768 : code / 10.0 - 10000);
}

}  // namespace

IndexedMesh::IndexedMesh(TerrainMesh mesh)
    : mesh_(std::move(mesh)), side_(std::clamp(static_cast<int>(std::sqrt(mesh_.triangles.size())), 1, 256)) {
  // Long triangles are in many bins each.
  const auto memberships = [&] {
    std::size_t count = 0;
    for (const auto& triangle : mesh_.triangles) count += binsOf(triangle).count();
    return count;
  };
  while (memberships() > 32 * mesh_.triangles.size()) side_ /= 2;

  const auto forEachMembership = [&](auto visit) {
    for (std::uint32_t triangle = 0; triangle < mesh_.triangles.size(); ++triangle) {
      const TileRange bins = binsOf(mesh_.triangles[triangle]);
      for (int y = bins.first.y; y <= bins.last.y; ++y) {
        for (int x = bins.first.x; x <= bins.last.x; ++x) visit(starts_[y * side_ + x], triangle);
      }
    }
  };
  starts_.resize(side_ * side_ + 1);
  forEachMembership([](std::uint32_t& count, std::uint32_t) { ++count; });
  std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
  members_.resize(starts_.back());
  forEachMembership([&](std::uint32_t& end, std::uint32_t triangle) { members_[--end] = triangle; });
}

glm::ivec2 IndexedMesh::binAt(glm::dvec2 at) const {
  return glm::clamp(glm::ivec2(at * static_cast<double>(side_)), 0, side_ - 1);
}

TileRange IndexedMesh::binsOf(const std::array<std::uint32_t, 3>& triangle) const {
  TileRange bins;
  for (const std::uint32_t vertex : triangle) {
    const glm::ivec2 bin = binAt(glm::dvec2(mesh_.vertices[vertex]));
    bins = bins.joined({bin, bin});
  }
  return bins;
}

float IndexedMesh::heightM(glm::dvec2 at) const {
  const glm::ivec2 bin = binAt(at);
  const std::uint32_t* start = &starts_[bin.y * side_ + bin.x];
  for (std::uint32_t member = start[0]; member < start[1]; ++member) {
    const auto& [first, second, third] = mesh_.triangles[members_[member]];
    const glm::dvec3 a = mesh_.vertices[first];
    const glm::dvec3 b = mesh_.vertices[second];
    const glm::dvec3 c = mesh_.vertices[third];
    const glm::dvec2 toA = glm::dvec2(a) - at;
    const glm::dvec2 toB = glm::dvec2(b) - at;
    const glm::dvec2 toC = glm::dvec2(c) - at;
    const glm::dvec3 areas(cross(toB, toC), cross(toC, toA), cross(toA, toB));
    const double area = areas.x + areas.y + areas.z;
    const glm::dvec3 signs = areas * area;
    if (area != 0 && std::min({signs.x, signs.y, signs.z}) >= -1e-9 * area * area) {
      return static_cast<float>(glm::dot(areas, glm::dvec3(a.z, b.z, c.z)) / area);
    }
  }
  return NAN;
}

std::size_t IndexedMesh::bytes() const {
  return bytesIn(mesh_.vertices) + bytesIn(mesh_.triangles) + bytesIn(starts_) + bytesIn(members_);
}

std::size_t Tile::bytes() const {
  std::size_t total = bytesIn(image.rgba) + bytesIn(heightsM.values) + bytesIn(cover.values) + bytesIn(wetness.values);
  for (const auto& ranges : below) total += bytesIn(ranges);
  return total + (mesh ? mesh->bytes() : 0);
}

Tile tileFromImage(ByteView bytes, Encoding encoding) {
  Image image = *decodeImage(bytes);
  if (std::max(image.width, image.height) > kWidestTilePx) {
    throw Error("", fmt::format("is over {} pixels a side; cut smaller tiles", kWidestTilePx));
  }
  Tile tile;
  if (encoding == Encoding::Colors) {
    for (std::size_t i = 0; i < image.rgba.size(); i += 4) {
      const int alpha = image.rgba[i + 3];
      if (alpha == 255) continue;
      for (std::size_t j = i; j < i + 3; ++j)
        image.rgba[j] = static_cast<std::uint8_t>((image.rgba[j] * alpha + 127) / 255);
    }
    tile.image = std::move(image);
    return tile;
  }
  if (image.width != image.height) throw Error("", "a tile of heights must be square; export it again");
  tile.heightsM = {static_cast<int>(image.width), std::vector<float>(image.rgba.size() / 4)};
  for (std::size_t i = 0; i < image.rgba.size(); i += 4)
    tile.heightsM.values[i / 4] = decodeHeightM(&image.rgba[i], encoding);
  coverHoles(tile);
  return tile;
}

glm::dvec2 meshPlace(const TileGrid& grid, const TileKey& key, glm::dvec2 share) {
  if (grid.projection == Projection::Geographic) return {share.x, 1 - share.y};
  const TileMatrix& matrix = grid.levels[key.level];
  const GeoBox box = grid.boxOf(key.level, {key.at, key.at});
  const double latitudeDeg = grid.placeFromPlane({0, matrix.northWest.y - (key.at.y + share.y) * matrix.tileSpan.y}).y;
  return {share.x, std::clamp((latitudeDeg - box.southDeg) / (box.northDeg - box.southDeg), 0.0, 1.0)};
}

Tile tileFromMesh(TerrainMesh mesh, const TileGrid& grid, const TileKey& key) {
  Tile tile;
  tile.wetness.side = static_cast<int>(std::sqrt(mesh.water.size()));
  for (const std::uint8_t water : mesh.water) tile.wetness.values.push_back(static_cast<float>(water) / 127.5F - 1);
  mesh.water = {};
  mesh.metadata = {};
  tile.mesh.emplace(std::move(mesh));

  // Twice the nominal resolution, since vertices crowd along ridges.
  const int side = 2 * grid.levels[key.level].tileWidthPx;
  tile.heightsM.side = side;
  tile.heightsM.values.reserve(static_cast<std::size_t>(side) * side);
  for (int row = 0; row < side; ++row) {
    const double north = meshPlace(grid, key, {0, (row + 0.5) / side}).y;
    for (int column = 0; column < side; ++column) {
      tile.heightsM.values.push_back(tile.mesh->heightM({(column + 0.5) / side, north}));
    }
  }
  coverHoles(tile);
  return tile;
}

}  // namespace farside::tiled
