#include <fmt/format.h>

#include <algorithm>

#include "ground/tiled_formats.h"
#include "ground/tiled_xml.h"
#include "io/text.h"
#include "io/url.h"

namespace farside::tiled {
namespace {

double attributeOf(pugi::xml_node node, const char* name) {
  return numberFrom(node.attribute(name).value(), fmt::format("{} {}", node.name(), name));
}

/// One way to take a description. Versions of gdal2tiles write the same one for different tiles.
struct Reading {
  /// The geographic grid has one root rather than two, so each level is twice as coarse as it says.
  bool hasOneRoot = false;
  bool swapsAxes = false;
  bool rowsFromNorth = false;
};

GeoBox readBounds(pugi::xml_node map, const TileGrid& grid, const Reading& reading) {
  const pugi::xml_node box = childOf(map, "BoundingBox");
  if (!box) return {};
  glm::dvec2 low(attributeOf(box, "minx"), attributeOf(box, "miny"));
  glm::dvec2 high(attributeOf(box, "maxx"), attributeOf(box, "maxy"));
  if (reading.swapsAxes) {
    std::swap(low.x, low.y);
    std::swap(high.x, high.y);
  }
  // Degrees are written under Mercator too.
  if (std::max({-low.x, -low.y, high.x, high.y}) > 361) {
    low = grid.placeFromPlane(low / kMetresPerDegree);
    high = grid.placeFromPlane(high / kMetresPerDegree);
  }
  return {low.x, low.y, high.x, high.y};
}

Pyramid readPyramid(const Opening& opening, pugi::xml_node map, const Reading& reading) {
  const pugi::xml_node sets = childOf(map, "TileSets");
  const std::string profile = lowerCase(sets.attribute("profile").value());
  const bool isGlobal = profile.ends_with("mercator") || profile.ends_with("geodetic");
  const std::optional<MapSystem> system =
      isGlobal ? MapSystem{profile.ends_with("mercator") ? Projection::Mercator : Projection::Geographic}
               : systemNamed(textOf(map, "SRS"));
  if (!system) throw Error("SRS", "is neither Web Mercator nor geographic; tile it again in one of those");
  const bool isMercator = system->projection == Projection::Mercator;
  const double unitsPerDegree = isMercator ? kMetresPerDegree : 1;

  const pugi::xml_node format = childOf(map, "TileFormat");
  const glm::dvec2 tilePx(attributeOf(format, "width"), attributeOf(format, "height"));
  if (std::min(tilePx.x, tilePx.y) < 1 || tilePx.x > 4096) throw Error("TileFormat", "a side must be from 1 to 4096");
  const glm::dvec2 northEast(180, isMercator ? 180 : 90);
  // Under a global profile, gdal2tiles gives the data's corner as the origin.
  const pugi::xml_node origin = childOf(map, "Origin");
  const glm::dvec2 southWest =
      isGlobal ? -northEast : glm::dvec2(attributeOf(origin, "x"), attributeOf(origin, "y")) / unitsPerDegree;

  TileGrid grid{system->projection};
  std::string folder;
  for (const pugi::xml_node set : childrenOf(sets, "TileSet")) {
    glm::dvec2 span = tilePx * attributeOf(set, "units-per-pixel") / unitsPerDegree * (reading.hasOneRoot ? 2.0 : 1.0);
    if (isGlobal) span = glm::dvec2(360 / std::exp2(std::round(std::log2(360 / span.x))));
    if (!(std::min(span.x, span.y) > std::ldexp(180, -kDeepestLevel))) throw Error("units-per-pixel", "is too small");
    const glm::ivec2 tiles = glm::clamp(glm::ceil((northEast - southWest) / span), 1.0, std::ldexp(2, kDeepestLevel));
    std::string_view link = set.attribute("href").value();
    if (link.ends_with('/')) link.remove_suffix(1);
    folder = link.substr(0, link.rfind('/') + 1);
    grid.levels.push_back({percentEncode(link.substr(folder.size()), "%"),
                           {southWest.x, southWest.y + tiles.y * span.y},
                           span,
                           tiles,
                           static_cast<int>(tilePx.x)});
  }
  if (grid.levels.empty() || grid.levels.size() > kDeepestLevel + 1) {
    throw Error("TileSets", fmt::format("must have from 1 to {} levels", kDeepestLevel + 1));
  }
  std::ranges::sort(grid.levels, std::greater(), &TileMatrix::pixelSpan);

  const std::string pattern = fmt::format("{}{{z}}/{{x}}/{}.{}", folder, reading.rowsFromNorth ? "{y}" : "{-y}",
                                          percentEncode(format.attribute("extension").value()));
  Pyramid pyramid = imagePyramid(opening.fetcher, *resolveUrl(opening.root.url, pattern), grid, opening.body);
  confine(pyramid, readBounds(map, grid, reading));
  return pyramid;
}

/// Whether there is a tile in the middle of its extent, at a level where a misreading would put that elsewhere.
bool fitsTiles(Pyramid& pyramid) {
  const bool isGlobal = pyramid.extent.eastDeg - pyramid.extent.westDeg >= 360;
  const Found found = pyramid.greet(isGlobal ? 0 : static_cast<int>(pyramid.grid.levels.size()) - 1);
  return found.tile || found.failure;
}

}  // namespace

GroundLayer openTms(const Opening& opening) {
  const pugi::xml_document document = parseXml(opening.root.body);
  const auto read = [&](const Reading& reading) { return readPyramid(opening, document.document_element(), reading); };
  for (const Reading reading :
       {Reading{}, {true}, {false, true}, {false, false, true}, {true, true}, {true, false, true}}) {
    Result<Pyramid> pyramid = attempt([&] { return read(reading); });
    if (!pyramid || (reading.hasOneRoot && pyramid->grid.projection == Projection::Mercator)) continue;
    if (fitsTiles(*pyramid)) return colorLayer(std::move(*pyramid), opening.source);
  }
  GroundLayer layer = colorLayer(read({}), opening.source);
  layer.warnings.push_back(
      {Problem::Severity::Warning, displayUrl(opening.root.url),
       "has no tile in the middle of its bounds; if it shows nothing, check that its tiles lie beside it"});
  return layer;
}

}  // namespace farside::tiled
