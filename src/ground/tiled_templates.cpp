#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <map>

#include "ground/tiled_formats.h"
#include "io/html_text.h"
#include "io/local_root.h"
#include "io/text.h"
#include "io/url.h"

namespace farside::tiled {
namespace {

namespace fs = std::filesystem;

/// Where nothing says how deep a pyramid goes.
constexpr int kDeepestUsualLevel = 24;
/// A folder's extent is known well enough after so many tiles.
constexpr int kMostTilesListed = 4096;

Encoding encodingByName(std::string_view pattern) {
  const std::string name = lowerCase(splitOnce(pattern, '?').first);
  if (name.contains("terrarium") || name.contains("//tiles.mapterhorn.com/")) return Encoding::Terrarium;
  return name.contains("terrain-rgb") ? Encoding::TerrainRgb : Encoding::Colors;
}

/// An address, with what its prefixes say of its tiles.
struct Named {
  std::string address;
  bool isTerrarium = false;
  bool isGeographic = false;
};

Named readPrefixes(std::string_view address) {
  const auto [prefix, rest] = splitOnce(address, ':');
  if (rest.empty() || (prefix != "terrarium" && prefix != "geographic")) return {std::string(address)};
  Named named = readPrefixes(rest);
  (prefix == "terrarium" ? named.isTerrarium : named.isGeographic) = true;
  return named;
}

/// Brings other programs' placeholders to those of `tileUrl`. Any one of a server's names will do.
std::string withUsualMarks(std::string pattern) {
  // As a browser's address bar and QGIS write them.
  for (const std::string_view name : {"z", "x", "y", "-y"}) {
    const std::string escaped = fmt::format("%7B{}%7D", name);
    if (const std::size_t at = pattern.find(escaped); at != std::string::npos) {
      pattern.replace(at, escaped.size(), fmt::format("{{{}}}", name));
    }
  }
  using Pair = std::pair<std::string_view, std::string_view>;
  for (const auto& [name, value] : {Pair{"zoom", "{z}"},
                                    {"level", "{z}"},
                                    {"TileMatrix", "{z}"},
                                    {"TileCol", "{x}"},
                                    {"TileRow", "{y}"},
                                    {"reverseY", "{-y}"},
                                    {"q", "{quadkey}"},
                                    {"s", "a"},
                                    {"a-c", "a"},
                                    {"a-d", "a"},
                                    {"r", ""},
                                    {"ratio", ""}}) {
    fillIn(pattern, name, value);
  }
  return pattern;
}

bool isTemplate(std::string_view pattern) {
  const std::string lower = lowerCase(pattern);
  return lower.contains("{z}") || lower.contains("{x}") || lower.contains("{quadkey}");
}

void checkTemplate(const std::string& pattern) {
  const std::string lower = lowerCase(pattern);
  const bool namesTiles = lower.contains("{quadkey}") || (lower.contains("{z}") && lower.contains("{x}") &&
                                                          (lower.contains("{y}") || lower.contains("{-y}")));
  if (!namesTiles || tileUrl(pattern, TileGrid::quadtree(Projection::Mercator, 0), {}).contains('{')) {
    throw Error(displayUrl(pattern),
                "a template needs {z}, {x} and {y} or {-y}, or else {quadkey}; fill in any other "
                "placeholder but {s}");
  }
}

GroundLayer layerOf(Pyramid pyramid, const Source& source, Encoding encoding) {
  if (encoding == Encoding::Colors) return colorLayer(std::move(pyramid), source);
  const HeightDatum datum = pyramid.body == kEarth ? HeightDatum::Sea : HeightDatum::Ellipsoid;
  return heightLayer(std::move(pyramid), source, datum);
}

void takeTileWidth(Pyramid& pyramid, int widthPx) {
  for (TileMatrix& matrix : pyramid.grid.levels) matrix.tileWidthPx = widthPx;
}

/// The entries of a folder that are named by a number, which may have an extension after it.
std::map<int, fs::path> numberedIn(const fs::path& folder) {
  std::map<int, fs::path> numbered;
  std::error_code code;
  for (fs::directory_iterator entry(folder, code); !code && entry != fs::directory_iterator(); entry.increment(code)) {
    const std::optional<std::uint64_t> number = parseUnsigned(entry->path().stem().string());
    if (number && *number < 1U << kDeepestLevel && entry->path().extension() != ".kml") {
      numbered.emplace(static_cast<int>(*number), entry->path());
    }
  }
  return numbered;
}

/// What a folder of `{z}/{x}/{y}` tiles holds.
struct Listing {
  /// One range a level, with rows as they are named, for the first few levels.
  TileList bounds;
  TileKey firstKey;
  std::string extension;
  int deepestLevel = 0;
};

std::optional<Listing> listFolder(const fs::path& folder) {
  Listing listing;
  int count = 0;
  for (const auto& [level, levelFolder] : numberedIn(folder)) {
    if (level > kDeepestLevel) break;
    listing.deepestLevel = level;
    if (count > kMostTilesListed) continue;
    TileRange bounds;
    for (const auto& [x, column] : numberedIn(levelFolder)) {
      for (const auto& [y, file] : numberedIn(column)) {
        if (count++ == 0) {
          listing.firstKey = {level, {x, y}};
          listing.extension = file.extension().string();
        }
        bounds = bounds.joined({{x, y}, {x, y}});
      }
    }
    listing.bounds.resize(level + 1);
    if (bounds.count() != 0) listing.bounds.back() = {bounds};
  }
  return count == 0 ? std::nullopt : std::optional(listing);
}

bool isImageExtension(const std::string& extension) {
  const std::string lower = lowerCase(extension);
  return lower == ".png" || lower == ".jpg" || lower == ".jpeg" || lower == ".webp";
}

struct Layout {
  bool hasRowsFromSouth = false;
  bool isGeographic = false;
};

/// GDAL's tiler says how it has laid its tiles out only in the web page that it writes beside them.
Layout layoutOf(const fs::path& folder) {
  const Result<Bytes> bytes = readFilePart(folder / "openlayers.html", 0, 1 << 16);
  const std::string_view page = bytes ? asText(*bytes) : "";
  return {page.contains("{x}/{-y}") || page.contains("- 1 - tileCoord[2]"),
          page.contains("ol.source.TileImage") && page.contains("projection: 'EPSG:4326'")};
}

struct Template {
  /// An absolute URL.
  std::string pattern;
  /// As far as its name tells.
  Encoding encoding = Encoding::Colors;
  std::optional<Listing> listing;
  Layout layout;
};

/// Nothing unless the path is a template or a folder of tiles, whose description comes first unless it is overruled.
std::optional<Template> localTemplate(const std::string& path, bool overrulesDescription) {
  const std::size_t tailStart = isTemplate(path) ? path.rfind('/', path.find('{')) + 1 : path.size();
  const fs::path folder = tailStart == 0 && !path.empty() ? "." : path.substr(0, tailStart);
  std::string tail = path.substr(tailStart);
  if (tail.empty() && !overrulesDescription && usualRootIn(folder)) return std::nullopt;

  const bool isUsualLayout = tail.empty() || (tail.starts_with("{z}/{x}/{") && std::ranges::count(tail, '/') == 2);
  std::optional<Listing> listing = isUsualLayout ? listFolder(folder) : std::nullopt;
  const Layout layout = layoutOf(folder);
  if (tail.empty()) {
    if (!listing || !isImageExtension(listing->extension)) return std::nullopt;
    tail = (layout.hasRowsFromSouth ? "{z}/{x}/{-y}" : "{z}/{x}/{y}") + listing->extension;
  }
  std::error_code code;
  const fs::path real = fs::canonical(folder, code);
  if (code) throw Error(folder.string(), "no such folder; check the name and its upper and lower case");
  // The names of folders further up say nothing of these tiles.
  return Template{fileUrl(real) + '/' + percentEncode(tail, "/{}"),
                  encodingByName(real.filename().string() + '/' + tail), std::move(listing), layout};
}

/// A listed folder needs no searching, and has an extent to aim the camera at.
Pyramid folderPyramid(std::shared_ptr<Fetcher> fetcher, const std::string& pattern, Listing listing, BodyId body,
                      Projection said, Encoding encoding) {
  TileKey& first = listing.firstKey;
  const bool isWide = std::ranges::any_of(listing.bounds, [level = 0](const auto& ranges) mutable {
    const int columns = 1 << level++;
    return !ranges.empty() && ranges[0].last.x >= columns;
  });
  const TileGrid grid = TileGrid::quadtree(isWide ? Projection::Geographic : said, listing.deepestLevel);
  if (pattern.contains("{-y}")) {
    first.at.y = (1 << first.level) - 1 - first.at.y;
    for (int level = 0; level < std::ssize(listing.bounds); ++level) {
      for (TileRange& range : listing.bounds[level]) {
        range = {{range.first.x, (1 << level) - 1 - range.last.y}, {range.last.x, (1 << level) - 1 - range.first.y}};
      }
    }
  }
  Pyramid pyramid = imagePyramid(std::move(fetcher), pattern, grid, body, encoding);
  pyramid.topLevel = first.level;
  confine(pyramid, grid.coverageOf(listing.bounds));
  const Found found = pyramid.stores[0].cache.get({&first, 1}, Absence::Never, nullptr)[0];
  if (found.failure) throw Error(found.failure->where, found.failure->message);
  takeTileWidth(pyramid, found.tile->widthPx());
  return pyramid;
}

/// A pyramid of which only the template is known.
GroundLayer openBare(std::shared_ptr<Fetcher> fetcher, const std::string& pattern, const Source& source, BodyId body,
                     Projection projection, Encoding encoding) {
  Pyramid pyramid =
      imagePyramid(std::move(fetcher), pattern, TileGrid::quadtree(projection, kDeepestUsualLevel), body, encoding);
  // The root's quadkey is empty.
  pyramid.topLevel = lowerCase(pattern).contains("{quadkey}") ? 1 : 0;
  const Found top = pyramid.probe(pyramid.topLevel);
  if (top.failure) throw Error(top.failure->where, top.failure->message);
  if (top.tile) takeTileWidth(pyramid, top.tile->widthPx());
  pyramid.stores[0].presence = top.tile ? Presence::Nested : Presence::Unknown;
  GroundLayer layer = layerOf(std::move(pyramid), source, encoding);
  if (!top.tile) {
    layer.warnings.push_back(
        {Problem::Severity::Warning, displayUrl(pattern),
         "has no top tile, so it shows only close to where it has some; if it never does, check the address"});
  }
  return layer;
}

}  // namespace

Pyramid imagePyramid(std::shared_ptr<Fetcher> fetcher, const std::string& pattern, TileGrid grid, BodyId body,
                     Encoding encoding) {
  const TileCache cache({fetcher, pattern, [pattern, grid](const TileKey& key) { return tileUrl(pattern, grid, key); },
                         [encoding](ByteView bytes, const TileKey&) { return tileFromImage(bytes, encoding); }});
  const GeoBox world = grid.world();
  return {std::move(grid), world, body, 0, {{cache}}, std::move(fetcher)};
}

void confine(Pyramid& pyramid, GeoBox bounds) {
  if (bounds.eastDeg < bounds.westDeg) bounds.eastDeg += 360;
  const GeoBox world = pyramid.grid.world();
  const double widthDeg = bounds.eastDeg - bounds.westDeg;
  const GeoBox box{std::remainder(bounds.westDeg, 360), std::max(bounds.southDeg, world.southDeg), 0,
                   std::min(bounds.northDeg, world.northDeg)};
  const bool hasArea = widthDeg > 0 && box.southDeg < box.northDeg && std::isfinite(widthDeg);
  if (!hasArea) {
    throw Error("bounds", "they hold no part of the globe; give west, south, east and north");
  }
  // Bounds that were meant as global are often rounded inwards, which would leave a seam.
  const bool wraps = widthDeg > 359.9;
  pyramid.extent = {wraps ? -180 : box.westDeg, box.southDeg < -89.95 ? -90 : box.southDeg,
                    wraps ? 180 : box.westDeg + widthDeg, box.northDeg > 89.95 ? 90 : box.northDeg};
}

void credit(Pyramid& pyramid, std::string_view attribution) {
  const Credit plain{plainTextFromHtml(attribution)};
  if (!plain.text.empty() && std::ranges::count(pyramid.ownCredits, plain) == 0) pyramid.ownCredits.push_back(plain);
}

std::optional<GroundLayer> openTemplate(const Source& source, Transport& transport, BodyId body) {
  if (isDataUrl(source.address)) return std::nullopt;
  const Named named = readPrefixes(source.address);
  const bool hasPrefix = named.isTerrarium || named.isGeographic;
  const std::string pattern = withUsualMarks(named.address);
  std::optional<Template> tiles;
  if (!Url::parse(pattern).isHttp()) {
    tiles = localTemplate(localPath(pattern).value_or(pattern).generic_string(), hasPrefix);
  } else if (isTemplate(pattern)) {
    tiles = {Url::parse(pattern).text(), encodingByName(pattern)};
  }
  if (!tiles && !hasPrefix) return std::nullopt;
  if (!tiles) {
    throw Error(std::string(splitOnce(source.address, ':').first) + ':',
                "must be followed by a template with {z}, {x} and {y}, or by a folder of such tiles");
  }
  checkTemplate(tiles->pattern);

  const Projection projection =
      named.isGeographic || tiles->layout.isGeographic ? Projection::Geographic : Projection::Mercator;
  const Encoding encoding = named.isTerrarium ? Encoding::Terrarium : tiles->encoding;
  std::shared_ptr<Fetcher> fetcher = *transport.open({.address = tiles->pattern, .headers = source.headers});
  if (!tiles->listing) return openBare(std::move(fetcher), tiles->pattern, source, body, projection, encoding);
  GroundLayer layer = layerOf(
      folderPyramid(std::move(fetcher), tiles->pattern, *tiles->listing, body, projection, encoding), source, encoding);
  if (!isTemplate(pattern) && !tiles->layout.hasRowsFromSouth) {
    layer.assumptions.push_back(
        fmt::format("its rows are taken to run from the north; for TMS name FOLDER/{{z}}/{{x}}/{{-y}}{}",
                    tiles->listing->extension));
  }
  return layer;
}

GroundLayer openTileJson(const Opening& opening) {
  const JsonDocument document(opening.root.body);
  const Json json = document.root();
  const std::vector<Json> patterns = json["tiles"].items();
  if (patterns.empty()) throw Error("tiles", R"(names no tiles; give a template such as "{z}/{x}/{y}.png")");
  if (json["vector_layers"] || json["format"].string("") == "pbf") {
    throw Error("", "describes vector tiles, which Farside does not draw; name tiles of images or heights");
  }
  std::string pattern = withUsualMarks(std::string(patterns.front().string()));
  if (json["scheme"].string("xyz") == "tms") fillIn(pattern, "y", "{-y}");
  const std::string_view said = json["encoding"].string("");
  const Encoding encoding = said == "terrarium" ? Encoding::Terrarium
                            : said == "mapbox"  ? Encoding::TerrainRgb
                                                : encodingByName(pattern);
  pattern = *resolveUrl(opening.root.url, pattern);
  checkTemplate(pattern);

  const auto deepest =
      static_cast<int>(std::min<std::uint64_t>(json["maxzoom"].count(kDeepestUsualLevel), kDeepestUsualLevel));
  Pyramid pyramid =
      imagePyramid(opening.fetcher, pattern, TileGrid::quadtree(Projection::Mercator, deepest), opening.body, encoding);
  if (json["minzoom"]) pyramid.topLevel = static_cast<int>(json["minzoom"].index(deepest + 1));
  if (json["bounds"]) {
    const auto [west, south, east, north] = json["bounds"].numbers<4>();
    confine(pyramid, {west, south, east, north});
  }
  credit(pyramid, json["attribution"].string(""));
  if (const TilePtr top = pyramid.greet(pyramid.topLevel).tile) {
    takeTileWidth(pyramid, top->widthPx());
    if (!json["maxzoom"]) pyramid.stores[0].presence = Presence::Nested;
  }
  return layerOf(std::move(pyramid), opening.source, encoding);
}

GroundLayer openBingMetadata(const Opening& opening) {
  const JsonDocument document(opening.root.body);
  const auto firstOf = [](const Json& array) {
    const std::vector<Json> items = array.items();
    if (items.empty()) array.fail("is empty; check the map's style and key");
    return items.front();
  };
  const Json map = firstOf(firstOf(document.root()["resourceSets"])["resources"]);
  std::string pattern(map["imageUrl"].string());
  if (pattern.contains("{subdomain}"))
    fillIn(pattern, "subdomain", percentEncode(firstOf(map["imageUrlSubdomains"]).string()));
  fillIn(pattern, "culture", "en-US");
  Url url = Url::parse(*resolveUrl(opening.root.url, pattern));
  url.setParameter("n", "z");  // An empty reply where it has no picture, rather than a placeholder.

  const auto deepest = static_cast<int>(std::clamp<std::uint64_t>(map["zoomMax"].count(21), 1, kDeepestUsualLevel));
  Pyramid pyramid =
      imagePyramid(opening.fetcher, url.text(), TileGrid::quadtree(Projection::Mercator, deepest), opening.body);
  pyramid.topLevel = 1;
  return colorLayer(std::move(pyramid), opening.source);
}

}  // namespace farside::tiled
