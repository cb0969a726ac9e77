#include <algorithm>

#include "formats/json.h"
#include "io/text.h"
#include "tiles/footprint_features.h"

namespace farside {
namespace {

Polygon readPolygon(const Json& rings) {
  Polygon polygon;
  for (const Json& positions : rings.items()) {
    Ring& ring = polygon.emplace_back();
    const std::vector<Json> items = positions.items();
    ring.reserve(items.size());
    for (const Json& position : items) {
      const std::vector<Json> numbers = position.items();
      if (numbers.size() < 2) position.fail("a position needs a longitude and a latitude");
      ring.emplace_back(numbers[0].number(), numbers[1].number());
    }
  }
  return polygon;
}

void readGeometry(const Json& geometry, std::vector<Polygon>& polygons) {
  const std::string_view type = geometry["type"].string("");
  if (type == "Polygon") {
    polygons.push_back(readPolygon(geometry["coordinates"]));
  } else if (type == "MultiPolygon") {
    for (const Json& rings : geometry["coordinates"].items()) polygons.push_back(readPolygon(rings));
  } else if (type == "GeometryCollection") {
    for (const Json& member : geometry["geometries"].items()) readGeometry(member, polygons);
  }
}

FeatureValue readValue(const Json& value) {
  if (value.isString()) return std::string(value.string());
  if (value.isBoolean()) return value.boolean();
  if (value.isNumber() && std::abs(value.number()) < 0x1p53) return value.number();
  return JsonText{value.text()};
}

void readObject(const Json& object, std::vector<FootprintFeature>& features) {
  const std::string_view type = object["type"].string();
  if (type == "FeatureCollection") {
    for (const Json& feature : object["features"].items()) readObject(feature, features);
    return;
  }
  FootprintFeature feature;
  readGeometry(type == "Feature" ? object["geometry"] : object, feature.polygons);
  if (feature.polygons.empty()) return;
  const Json properties = object["properties"];
  if (properties.isObject()) {  // PHP writes an empty object as [].
    const auto members = properties.members();
    feature.properties.reserve(members.size());
    for (const auto& [name, value] : members) {
      if (value) feature.properties.push_back({std::string(name), readValue(value)});
    }
  }
  if (object["id"] && !properties["id"]) feature.properties.push_back({"id", readValue(object["id"])});
  features.push_back(std::move(feature));
}

/// The `crs` member left the standard in 2016, but GDAL and QGIS still write it for projected data.
std::string readCrs(const Json& crs) {
  if (!crs) return {};
  const Json name = crs["properties"]["name"];
  if (!name.isString()) crs.fail("only a named coordinate system is supported; export the file as EPSG:4326");
  const std::string lower = lowerCase(name.string());
  const bool isWgs84 = std::ranges::any_of(std::array{"crs84", "crs84h", ":4326", "/4326", ":4979"},
                                           [&](const char* ending) { return lower.ends_with(ending); });
  return isWgs84 ? std::string() : std::string(name.string());
}

}  // namespace

GeoJsonFootprints readGeoJson(ByteView text) {
  const JsonDocument document(text);
  GeoJsonFootprints footprints{.crs = readCrs(document.root()["crs"])};
  readObject(document.root(), footprints.features);
  return footprints;
}

}  // namespace farside
