#include <algorithm>

#include "formats/feature_value.h"
#include "formats/json.h"
#include "io/text.h"
#include "tiles/footprint_features.h"

namespace farside {
namespace {

constexpr char kRecordSeparator = 0x1e;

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

void readGeometry(const Json& geometry, std::vector<Polygon>& polygons, OutlineFaults& faults) {
  const std::string_view type = geometry["type"].string("");
  if (type == "Polygon") {
    polygons.push_back(readPolygon(geometry["coordinates"]));
  } else if (type == "MultiPolygon") {
    for (const Json& rings : geometry["coordinates"].items()) {
      faults.tolerate([&] { polygons.push_back(readPolygon(rings)); });
    }
  } else if (type == "GeometryCollection") {
    for (const Json& member : geometry["geometries"].items()) readGeometry(member, polygons, faults);
  } else if (geometry["coordinates"] && !type.ends_with("Point") && !type.ends_with("LineString")) {
    geometry["type"].fail("expected Polygon or MultiPolygon, spelt just so");
  }
}

void readFeature(const Json& object, std::vector<FootprintFeature>& features, OutlineFaults& faults) {
  FootprintFeature feature;
  readGeometry(object["geometry"] ? object["geometry"] : object, feature.polygons, faults);
  if (feature.polygons.empty()) return;
  const Json properties = object["properties"];
  if (properties.isObject()) {  // PHP writes an empty object as [].
    const auto members = properties.members();
    feature.properties.reserve(members.size());
    for (const auto& [name, value] : members) {
      if (value) feature.properties.push_back({std::string(name), *valueFromJson(value)});
    }
  }
  if (object["id"] && !properties["id"]) feature.properties.push_back({"id", *valueFromJson(object["id"])});
  features.push_back(std::move(feature));
}

/// A collection, one feature or a bare geometry.
void readObject(const Json& object, std::vector<FootprintFeature>& features, OutlineFaults& faults) {
  for (const Json& feature : object["features"] ? object["features"].items() : std::vector{object}) {
    faults.tolerate([&] { readFeature(feature, features, faults); });
  }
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

/// Whether one object follows another with no comma, as in RFC 8142 and .geojsonl files.
bool isSequence(std::string_view text) {
  const auto [line, rest] = splitOnce(text, '\n');
  return text.starts_with(kRecordSeparator) || (trimmed(line).ends_with('}') && trimmed(rest).starts_with('{'));
}

GeoJsonFootprints readSequence(std::string_view text, OutlineFaults& faults) {
  GeoJsonFootprints footprints;
  std::size_t count = 0;
  for (const std::string_view record : splitList(text, text[0] == kRecordSeparator ? kRecordSeparator : '\n')) {
    const std::string name = "record " + std::to_string(++count);
    faults.tolerate([&] { readObject(JsonDocument(asBytes(record), name).root(), footprints.features, faults); });
  }
  return footprints;
}

}  // namespace

GeoJsonFootprints readGeoJson(ByteView text, OutlineFaults& faults) {
  if (isSequence(trimJson(text))) return readSequence(trimJson(text), faults);
  const JsonDocument document(text);
  GeoJsonFootprints footprints{.crs = readCrs(document.root()["crs"])};
  readObject(document.root(), footprints.features, faults);
  return footprints;
}

}  // namespace farside
