#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "core/units.h"
#include "ground/tiled_formats.h"
#include "ground/tiled_xml.h"
#include "io/text.h"
#include "io/url.h"

namespace farside::tiled {
namespace {

/// The standard's pixel, by which a scale becomes a resolution.
constexpr double kPixelM = 0.00028;

glm::dvec2 pairOf(pugi::xml_node node, std::string_view name) {
  const std::string_view text = textOf(node, name);
  const std::size_t gap = std::min(text.find_first_of(" \t\r\n"), text.size());
  return {numberFrom(text.substr(0, gap), name), numberFrom(text.substr(gap), name)};
}

int countOf(pugi::xml_node node, std::string_view name, double most) {
  const double count = numberFrom(textOf(node, name), name);
  if (count < 1 || count > most) throw Error(std::string(name), fmt::format("must be from 1 to {}", most));
  return static_cast<int>(count);
}

/// Servers differ on how long a degree is, and round their scales. The length that gives a regular grid is the one.
double pixelSpanOf(double scale, BodyId body) {
  constexpr double kMeanEarthRadiusM = 6'371'008.8;
  for (const double radiusM : {kWgs84.radiiM.x, kMeanEarthRadiusM, bodyOf(body).ellipsoid.radiiM.x}) {
    const double worldPx = 2 * kPi * radiusM / (scale * kPixelM);
    for (const double factor : {1, 5}) {
      const double regularPx = factor * std::exp2(std::round(std::log2(worldPx / factor)));
      if (std::abs(worldPx / regularPx - 1) < 2e-5) return 360 / regularPx;
    }
  }
  return scale * kPixelM / kMetresPerDegree;
}

TileMatrix readMatrix(pugi::xml_node node, Projection projection, bool saysLatitudeFirst, BodyId body) {
  glm::dvec2 corner = pairOf(node, "TopLeftCorner");
  if (projection == Projection::Mercator) {
    corner /= kMetresPerDegree;
    // Some servers put the northing first here too.
    if (corner.x > 179.99 && corner.y < -179.99) corner = {corner.y, corner.x};
    if (glm::distance(corner, {-180, 180}) < 1e-5) corner = {-180, 180};
  } else if (corner.y < -90 || (saysLatitudeFirst && corner.x >= -90)) {
    // Axis orders are often wrong, so the numbers decide where they can.
    corner = {corner.y, corner.x};
  }
  const double pixelSpan = pixelSpanOf(numberFrom(textOf(node, "ScaleDenominator"), "ScaleDenominator"), body);
  if (!(pixelSpan > 1e-12)) throw Error("ScaleDenominator", "must be positive");
  const glm::ivec2 tilePx(countOf(node, "TileWidth", 4096), countOf(node, "TileHeight", 4096));
  return {percentEncode(textOf(node, "Identifier"), ":"),
          corner,
          glm::dvec2(tilePx) * pixelSpan,
          {countOf(node, "MatrixWidth", 1 << 30), countOf(node, "MatrixHeight", 1 << 29)},
          tilePx.x};
}

struct MatrixSet {
  std::string_view name;
  TileGrid grid;
  std::optional<BodyId> body;
};

/// The first of the layer's that can be used.
MatrixSet readMatrixSet(pugi::xml_node contents, pugi::xml_node layer, BodyId body) {
  for (const pugi::xml_node link : childrenOf(layer, "TileMatrixSetLink")) {
    const std::string_view name = textOf(link, "TileMatrixSet");
    for (const pugi::xml_node set : childrenOf(contents, "TileMatrixSet")) {
      const std::string_view systemName = textOf(set, "SupportedCRS");
      const std::optional<MapSystem> system = systemNamed(systemName);
      if (textOf(set, "Identifier") != name || !system) continue;
      const std::vector<pugi::xml_node> limits = childrenOf(childOf(link, "TileMatrixSetLimits"), "TileMatrixLimits");
      TileGrid grid{system->projection};
      for (const pugi::xml_node matrix : childrenOf(set, "TileMatrix")) {
        const auto isOfMatrix = [&](pugi::xml_node limit) {
          return textOf(limit, "TileMatrix") == textOf(matrix, "Identifier");
        };
        if (!limits.empty() && std::ranges::none_of(limits, isOfMatrix)) continue;
        grid.levels.push_back(
            readMatrix(matrix, grid.projection, !systemName.ends_with("84"), system->body.value_or(body)));
      }
      std::ranges::sort(grid.levels, std::greater(), &TileMatrix::pixelSpan);
      if (grid.levels.size() > kDeepestLevel + 1) grid.levels.resize(kDeepestLevel + 1);
      if (!grid.levels.empty()) return {name, grid, system->body};
    }
  }
  throw Error("TileMatrixSetLink", "the layer has no Web Mercator or geographic tile matrix set; choose another layer");
}

pugi::xml_node chooseLayer(pugi::xml_node contents, std::string_view address) {
  const std::vector<pugi::xml_node> layers = childrenOf(contents, "Layer");
  const std::size_t mark = address.rfind('#');
  std::error_code ignored;
  const bool isNamed = mark != std::string_view::npos && !std::filesystem::exists(address, ignored);
  if (layers.empty()) throw Error("Contents", "has no layer; check the service's address");
  if (layers.size() == 1 && !isNamed) return layers.front();

  constexpr std::size_t kMostNamed = 8;
  std::vector<std::string> names;
  for (const pugi::xml_node layer : layers) {
    const std::string_view name = textOf(layer, "Identifier");
    if (isNamed && name == percentDecode(address.substr(mark + 1))) return layer;
    if (names.size() < kMostNamed) names.push_back(percentEncode(name, ": "));
  }
  throw Error("", fmt::format("{}; end the address with # and one of {}{}",
                              isNamed ? "has no such layer" : fmt::format("has {} layers", layers.size()),
                              fmt::join(names, ", "), layers.size() > kMostNamed ? ", ..." : ""));
}

bool isReadable(std::string_view format) {
  return std::ranges::any_of(std::array{"png", "jpeg", "jpg", "webp"},
                             [&](auto kind) { return format.contains(kind); });
}

/// The GetTile request, in the terms of a ResourceURL.
std::string keyValuePattern(pugi::xml_node capabilities, pugi::xml_node layer) {
  std::string_view format;
  for (const pugi::xml_node each : childrenOf(layer, "Format")) {
    if (format.empty() && isReadable(each.child_value())) format = trimmed(each.child_value());
  }
  if (format.empty()) throw Error("Format", "the layer has no PNG, JPEG or WebP tiles; choose another layer");
  for (const pugi::xml_node operation : childrenOf(childOf(capabilities, "OperationsMetadata"), "Operation")) {
    if (std::string_view(operation.attribute("name").value()) != "GetTile") continue;
    for (const pugi::xml_node get : childrenOf(childOf(childOf(operation, "DCP"), "HTTP"), "Get")) {
      const auto encodings = childrenOf(childOf(childOf(get, "Constraint"), "AllowedValues"), "Value");
      const auto isKvp = [](pugi::xml_node value) { return trimmed(value.child_value()) == "KVP"; };
      if (!encodings.empty() && std::ranges::none_of(encodings, isKvp)) continue;
      Url url = Url::parse(get.attribute("xlink:href").value());
      using Pair = std::pair<std::string_view, std::string>;
      for (const auto& [name, value] : {Pair{"SERVICE", "WMTS"},
                                        {"REQUEST", "GetTile"},
                                        {"VERSION", "1.0.0"},
                                        {"LAYER", "{Layer}"},
                                        {"STYLE", "{Style}"},
                                        {"FORMAT", percentEncode(format)},
                                        {"TILEMATRIXSET", "{TileMatrixSet}"},
                                        {"TILEMATRIX", "{TileMatrix}"},
                                        {"TILEROW", "{TileRow}"},
                                        {"TILECOL", "{TileCol}"}}) {
        url.removeParameter(lowerCase(name));
        url.setParameter(name, value);
      }
      for (const pugi::xml_node dimension : childrenOf(layer, "Dimension")) {
        url.setParameter(percentEncode(textOf(dimension, "Identifier")), percentEncode(textOf(dimension, "Default")));
      }
      return url.text();
    }
  }
  throw Error("ResourceURL", "the layer has none, and the service no GetTile address; choose another layer");
}

std::string readPattern(pugi::xml_node capabilities, pugi::xml_node layer, std::string_view setName) {
  std::string pattern;
  for (const pugi::xml_node resource : childrenOf(layer, "ResourceURL")) {
    const bool isTile = std::string_view(resource.attribute("resourceType").value()) == "tile";
    if (pattern.empty() && isTile && isReadable(resource.attribute("format").value()))
      pattern = resource.attribute("template").value();
  }
  if (pattern.empty()) pattern = keyValuePattern(capabilities, layer);

  pugi::xml_node style = childOf(layer, "Style");
  for (const pugi::xml_node each : childrenOf(layer, "Style")) {
    if (each.attribute("isDefault").as_bool()) style = each;
  }
  for (const pugi::xml_node dimension : childrenOf(layer, "Dimension")) {
    fillIn(pattern, textOf(dimension, "Identifier"), percentEncode(textOf(dimension, "Default"), ":"));
  }
  fillIn(pattern, "Layer", percentEncode(textOf(layer, "Identifier"), ":"));
  fillIn(pattern, "Style", percentEncode(textOf(style, "Identifier"), ":"));
  fillIn(pattern, "TileMatrixSet", percentEncode(setName, ":"));
  fillIn(pattern, "TileMatrix", "{z}");
  fillIn(pattern, "TileRow", "{y}");
  fillIn(pattern, "TileCol", "{x}");
  return pattern;
}

/// Tiles inherit the query of the capabilities for the key in it, but not the request itself.
std::string withoutRequest(const std::string& capabilitiesUrl) {
  const Url full = Url::parse(capabilitiesUrl);
  Url url = full;
  for (const std::string_view parameter : splitList(full.query, '&')) {
    const std::string_view name = splitOnce(parameter, '=').first;
    const std::string lower = lowerCase(name);
    if (lower == "service" || lower == "request" || lower == "version") url.removeParameter(name);
  }
  return url.text();
}

}  // namespace

GroundLayer openWmts(const Opening& opening) {
  const pugi::xml_document document = parseXml(opening.root.body);
  const pugi::xml_node capabilities = document.document_element();
  const pugi::xml_node contents = childOf(capabilities, "Contents");
  const pugi::xml_node layer = chooseLayer(contents, opening.source.address);
  const auto [setName, grid, body] = readMatrixSet(contents, layer, opening.body);
  const std::string pattern = *resolveUrl(withoutRequest(opening.root.url), readPattern(capabilities, layer, setName));

  Pyramid pyramid = imagePyramid(opening.fetcher, pattern, grid, body.value_or(opening.body));
  if (const pugi::xml_node box = childOf(layer, "WGS84BoundingBox")) {
    const glm::dvec2 low = pairOf(box, "LowerCorner");
    const glm::dvec2 high = pairOf(box, "UpperCorner");
    confine(pyramid, {low.x, low.y, high.x, high.y});
  }
  credit(pyramid, textOf(childOf(capabilities, "ServiceProvider"), "ProviderName"));
  pyramid.greet(0);
  GroundLayer opened = colorLayer(std::move(pyramid), opening.source);
  opened.body = body;
  return opened;
}

}  // namespace farside::tiled
