#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "core/units.h"
#include "ground/tiled_formats.h"
#include "io/root_preview.h"
#include "io/url.h"

namespace farside::tiled {
namespace {

/// A tile is made to stand for a grid of this many cells a side.
constexpr int kMeshWidthPx = 64;
constexpr int kMostParents = 8;

/// An `available` array, whose first item is of `firstLevel`. CesiumJS counts its rows from the south in any scheme.
TileList readAvailable(const Json& available, int firstLevel, const TileGrid& grid) {
  TileList list(firstLevel);
  for (const Json& level : available.items()) {
    if (list.size() == grid.levels.size()) break;
    const glm::ivec2 tiles = grid.levels[list.size()].tiles;
    std::vector<TileRange>& ranges = list.emplace_back();
    for (const Json& item : level.items()) {
      // Tilers overshoot by a tile at the world's edge.
      const auto corner = [&](std::string_view x, std::string_view y) {
        const glm::ivec2 tile =
            glm::clamp(glm::dvec2(item[x].number(), item[y].number()), {0, 0}, glm::dvec2(tiles - 1));
        return glm::ivec2(tile.x, tiles.y - 1 - tile.y);
      };
      const glm::ivec2 start = corner("startX", "startY");
      const glm::ivec2 end = corner("endX", "endY");
      ranges.push_back({glm::min(start, end), glm::max(start, end)});
    }
  }
  return list;
}

Projection readProjection(const Json& layer) {
  const std::string_view name = layer["projection"].string("EPSG:4326");
  if (name != "EPSG:4326" && name != "EPSG:3857") layer["projection"].fail("must be EPSG:4326 or EPSG:3857");
  return name == "EPSG:3857" ? Projection::Mercator : Projection::Geographic;
}

/// Those of the layer's that are of use. The ground takes its own normals.
std::string wantedExtensions(const Json& layer) {
  std::vector<std::string_view> names;
  for (const Json& item : layer["extensions"].items()) {
    if (item.string() == "watermask" || item.string() == "metadata") names.push_back(item.string());
  }
  return fmt::format("{}", fmt::join(names, "-"));
}

TileStore readStore(const Json& layer, const std::string& layerUrl, const Pyramid& pyramid) {
  const std::string_view format = layer["format"].string("quantized-mesh-1.0");
  const bool isHeightmap = format == "heightmap-1.0";
  if (!isHeightmap && !format.starts_with("quantized-mesh-1.")) {
    layer["format"].fail("must be quantized-mesh-1.0 or heightmap-1.0");
  }
  const std::string_view scheme = layer["scheme"].string("tms");
  const bool rowsFromSouth = scheme == "tms";
  if (!rowsFromSouth && scheme != "slippyMap" && scheme != "xyz") layer["scheme"].fail("must be tms or slippyMap");
  const std::vector<Json> patterns = layer["tiles"].items();
  if (patterns.empty()) throw Error("tiles", R"(names no tiles; give a template such as "{z}/{x}/{y}.terrain")");

  std::string pattern(patterns.front().string());
  fillIn(pattern, "version", percentEncode(layer["version"].string("")));
  if (rowsFromSouth) fillIn(pattern, "y", "{-y}");
  Url url = Url::parse(*resolveUrl(layerUrl, pattern));
  std::string accept = isHeightmap ? "" : "application/vnd.quantized-mesh";
  // Servers differ in which of the two ways they heed.
  if (const std::string extensions = wantedExtensions(layer); !extensions.empty() && !isHeightmap) {
    accept += ";extensions=" + extensions;
    if (url.isHttp()) url.setParameter("extensions", extensions);
  }
  if (!isHeightmap) accept += ",application/octet-stream;q=0.9,*/*;q=0.01";

  const TileGrid& grid = pyramid.grid;
  const auto every = static_cast<int>(std::min<std::uint64_t>(layer["metadataAvailability"].count(0), kDeepestLevel));
  const auto decode = [=](ByteView bytes, const TileKey& key) {
    TerrainMesh mesh = *(isHeightmap ? decodeHeightmap(bytes) : decodeQuantizedMesh(bytes));
    TileList below;
    if (every != 0 && key.level % every == 0 && !mesh.metadata.empty()) {
      const JsonDocument metadata(asBytes(mesh.metadata), "metadata");
      below = readAvailable(metadata.root()["available"], key.level + 1, grid);
    }
    Tile tile = tileFromMesh(std::move(mesh), grid, key);
    tile.below = std::move(below);
    return tile;
  };
  const auto urlOf = [grid, text = url.text()](const TileKey& key) { return tileUrl(text, grid, key); };

  TileStore store{TileCache({pyramid.fetcher, url.text(), urlOf, decode, accept}), Presence::Listed,
                  readAvailable(layer["available"], 0, grid), every};
  store.deepestLevel = static_cast<int>(std::min<std::uint64_t>(layer["maxzoom"].count(22), kDeepestLevel));
  if (every != 0) {
    if (store.list.empty()) store.list = {{{{0, 0}, grid.levels[0].tiles - 1}}};
  } else if (store.list.empty()) {
    store.presence = Presence::Nested;
  } else {
    store.deepestLevel = static_cast<int>(store.list.size()) - 1;
  }
  return store;
}

/// Adds a layer's tiles under those that the pyramid has. Gives the URL of its parent, if it has one.
std::optional<std::string> addLayer(Pyramid& pyramid, const Reply& file) {
  const JsonDocument document(file.body);
  const Json layer = document.root();
  if (pyramid.stores.empty()) pyramid.grid = TileGrid::quadtree(readProjection(layer), kDeepestLevel, kMeshWidthPx);
  if (readProjection(layer) != pyramid.grid.projection) layer["projection"].fail("must be that of the child layer");
  pyramid.stores.push_back(readStore(layer, file.url, pyramid));
  credit(pyramid, layer["attribution"].string(""));
  if (layer["parentUrl"].string("").empty()) return std::nullopt;
  Url parent = Url::parse(*resolveUrl(file.url, layer["parentUrl"].string()));
  if (!parent.path.ends_with(".json")) parent.path += parent.path.ends_with('/') ? "layer.json" : "/layer.json";
  return parent.text();
}

/// Tilers write wrong `bounds`, so only the lists are believed.
GeoBox coverageOf(const Pyramid& pyramid) {
  GeoBox all{180, 90, -180, -90};
  for (const TileStore& store : pyramid.stores) {
    const GeoBox box = pyramid.grid.coverageOf(store.list);
    all = {std::min(all.westDeg, box.westDeg), std::min(all.southDeg, box.southDeg), std::max(all.eastDeg, box.eastDeg),
           std::max(all.northDeg, box.northDeg)};
  }
  return all;
}

/// The tile of the usual grid whose vertices would have the bounding sphere that the mesh has.
TileKey keyOf(const TerrainMesh& mesh, const TileGrid& grid, const Ellipsoid& ellipsoid) {
  const bool hasSphere = mesh.radiusM > 0 && mesh.radiusM + glm::length(mesh.centerM) < 1e9;
  if (!hasSphere) {
    throw Error("header", "has no bounding sphere to place the tile by; open its layer.json");
  }
  const Location center = locationFromGeodetic(ellipsoid.toGeodetic(mesh.centerM));
  TileKey best;
  double leastMisfit = INFINITY;
  for (int level = 0; level < std::ssize(grid.levels); ++level) {
    const TileKey key{level,
                      grid.levels[level].locate(grid.planeFromPlace({center.longitudeDeg, center.latitudeDeg})).tile};
    const GeoBox box = grid.boxOf(level, {key.at, key.at});
    double radiusM = 0;
    for (std::size_t i = 0; i < mesh.vertices.size(); i += 1 + mesh.vertices.size() / 1024) {
      const glm::dvec3 vertex = mesh.vertices[i];
      const Location place{std::lerp(box.southDeg, box.northDeg, vertex.y),
                           std::lerp(box.westDeg, box.eastDeg, vertex.x), vertex.z};
      radiusM = std::max(radiusM, glm::distance(ellipsoid.toCartesian(geodeticFromLocation(place)), mesh.centerM));
    }
    const double misfit = std::abs(std::log(radiusM / mesh.radiusM));
    if (misfit >= leastMisfit) continue;
    leastMisfit = misfit;
    best = key;
  }
  return best;
}

}  // namespace

GroundLayer openLayerJson(const Opening& opening) {
  Pyramid pyramid{.body = opening.body, .fetcher = opening.fetcher};
  std::vector<Problem> warnings;
  std::optional<std::string> parentUrl = addLayer(pyramid, opening.root);
  while (parentUrl) {
    try {
      if (pyramid.stores.size() > kMostParents) throw Error("parentUrl", "the chain of parents is too long, or a loop");
      parentUrl = addLayer(pyramid, fetchNow(*opening.fetcher, *parentUrl));
    } catch (const Error& error) {
      const std::string where = displayUrl(*parentUrl);
      warnings.push_back(
          {Problem::Severity::Warning, where,
           "this parent layer is left out: " + (error.where() == where ? error.message() : error.what())});
      break;
    }
  }
  pyramid.extent = coverageOf(pyramid);
  GroundLayer layer = heightLayer(std::move(pyramid), opening.source, HeightDatum::Ellipsoid);
  layer.warnings = std::move(warnings);
  return layer;
}

GroundLayer openLoneTerrainTile(const Opening& opening) {
  const TerrainMesh mesh = *decodeQuantizedMesh(opening.root.body);
  const int widthPx = std::clamp(static_cast<int>(std::sqrt(mesh.vertices.size())), kMeshWidthPx, 512);
  TileGrid grid = TileGrid::quadtree(Projection::Geographic, kDeepestLevel, widthPx);
  const TileKey key = keyOf(mesh, grid, bodyOf(opening.body).ellipsoid);
  grid.levels.resize(key.level + 1);

  TileList list(key.level + 1);
  list.back() = {{key.at, key.at}};
  const auto urlOf = [url = opening.root.url](const TileKey&) { return url; };
  const auto decode = [grid](ByteView bytes, const TileKey& at) {
    return tileFromMesh(*decodeQuantizedMesh(bytes), grid, at);
  };
  return heightLayer({grid,
                      grid.coverageOf(list),
                      opening.body,
                      key.level,
                      {{TileCache({opening.fetcher, opening.root.url, urlOf, decode}), Presence::Listed, list}},
                      opening.fetcher},
                     opening.source, HeightDatum::Ellipsoid);
}

}  // namespace farside::tiled
