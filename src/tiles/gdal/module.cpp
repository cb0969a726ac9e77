#include <fmt/format.h>
#include <fmt/ranges.h>
#include <ogr_api.h>
#include <ogr_srs_api.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <utility>

#include "tiles/footprint_gdal.h"
#include "tiles/gdal/sandbox.h"

namespace farside::gdal {
namespace {

using Features = std::vector<FootprintFeature>;

/// In the order of VectorFormat. The last two only serve those for tile archives.
constexpr std::array kDrivers{"GPKG", "FlatGeobuf", "OSM", "MVT", "MBTiles", "PMTiles", "SQLite", "MEM"};
constexpr std::array kExtensions{"gpkg", "fgb", "osm", "mvt", "mbtiles", "pmtiles"};

constexpr std::string_view kOsmConfiguration = R"(closed_ways_are_polygons=building,building:part
attribute_name_laundering=no
tags_format=json
[multipolygons]
osm_id=yes
attributes=building,building:part
all_tags=yes
)";
constexpr const char* kOsmBuildings = R"("building" <> 'no' OR "building:part" <> 'no')";

Polygon projected(Polygon polygon, OGRCoordinateTransformationH transformation, std::string_view crsName) {
  for (Ring& ring : polygon) {
    for (glm::dvec2& point : ring) {
      const glm::dvec2 given = point;
      if (OCTTransform(transformation, 1, &point.x, &point.y, nullptr) != 0) continue;
      throw Error("",
                  fmt::format("({}, {}) is outside the coordinate system {}; check that the file names the right one",
                              given.x, given.y, crsName));
    }
  }
  return polygon;
}

void project(std::span<FootprintFeature> features, OGRSpatialReferenceH from, OutlineFaults& faults) {
  // Longitudes and latitudes on another body stay as they are.
  constexpr double kLeastEarthRadiusM = 6.3e6;
  const bool onEarth = OSRGetSemiMajor(from, nullptr) > kLeastEarthRadiusM;
  const Owned<OSRRelease> source(OSRClone(from));
  const Owned<OSRRelease> target(onEarth ? OSRNewSpatialReference(SRS_WKT_WGS84_LAT_LONG) : OSRCloneGeogCS(from));
  Owned<OCTDestroyCoordinateTransformation> transformation;
  if (target) {
    OSRSetAxisMappingStrategy(source.get(), OAMS_TRADITIONAL_GIS_ORDER);
    OSRSetAxisMappingStrategy(target.get(), OAMS_TRADITIONAL_GIS_ORDER);
    transformation.reset(OCTNewCoordinateTransformation(source.get(), target.get()));
  }
  const char* known = OSRGetName(from);
  const std::string_view name = known != nullptr ? known : "unnamed";
  if (!transformation) {
    throw Error("", fmt::format("its coordinate system, {}, is not tied to a place; export it as EPSG:4326", name));
  }
  for (FootprintFeature& feature : features) {
    for (Polygon& polygon : std::exchange(feature.polygons, {})) {
      faults.tolerate([&] { feature.polygons.push_back(projected(std::move(polygon), transformation.get(), name)); });
    }
  }
}

void readPolygons(OGRGeometryH geometry, std::vector<Polygon>& polygons) {
  if (geometry == nullptr) return;
  if (OGR_G_HasCurveGeometry(geometry, FALSE) != 0) {
    readPolygons(Owned<OGR_G_DestroyGeometry>(OGR_G_GetLinearGeometry(geometry, 0, nullptr)).get(), polygons);
    return;
  }
  const bool isPolygon = wkbFlatten(OGR_G_GetGeometryType(geometry)) == wkbPolygon;
  if (isPolygon) polygons.emplace_back();
  for (int i = 0; i < OGR_G_GetGeometryCount(geometry); ++i) {
    OGRGeometryH part = OGR_G_GetGeometryRef(geometry, i);
    if (!isPolygon) {
      readPolygons(part, polygons);
      continue;
    }
    Ring& ring = polygons.back().emplace_back();
    for (int point = 0; point < OGR_G_GetPointCount(part); ++point) {
      ring.emplace_back(OGR_G_GetX(part, point), OGR_G_GetY(part, point));
    }
  }
}

FeatureValue readValue(OGRFeatureH feature, int field) {
  OGRFieldDefnH definition = OGR_F_GetFieldDefnRef(feature, field);
  const OGRFieldType type = OGR_Fld_GetType(definition);
  if (type != OFTInteger && type != OFTInteger64 && type != OFTReal) {
    return std::string(OGR_F_GetFieldAsString(feature, field));
  }
  const double number = OGR_F_GetFieldAsDouble(feature, field);
  if (OGR_Fld_GetSubType(definition) == OFSTBoolean) return number != 0;
  if (type == OFTInteger64 && std::abs(number) >= 0x1p53) return JsonText{OGR_F_GetFieldAsString(feature, field)};
  return number;
}

void addFeature(OGRFeatureH source, Features& features) {
  FootprintFeature feature;
  readPolygons(OGR_F_GetGeometryRef(source), feature.polygons);
  if (feature.polygons.empty()) return;
  for (int field = 0; field < OGR_F_GetFieldCount(source); ++field) {
    if (OGR_F_IsFieldSetAndNotNull(source, field) == 0) continue;
    feature.properties.push_back({OGR_Fld_GetNameRef(OGR_F_GetFieldDefnRef(source, field)), readValue(source, field)});
  }
  features.push_back(std::move(feature));
}

/// Those with "building" in their name, or else the only one that can hold polygons.
std::vector<OGRLayerH> buildingLayers(GDALDatasetH dataset) {
  std::vector<OGRLayerH> named;
  std::vector<OGRLayerH> others;
  std::vector<std::string> otherNames;
  for (int i = 0; i < GDALDatasetGetLayerCount(dataset); ++i) {
    OGRLayerH layer = GDALDatasetGetLayer(dataset, i);
    const OGRwkbGeometryType type = OGR_GT_GetCollection(OGR_GT_GetLinear(wkbFlatten(OGR_L_GetGeomType(layer))));
    if (type == wkbNone || type == wkbMultiPoint || type == wkbMultiLineString) continue;
    const std::string_view name = OGR_L_GetName(layer);
    const auto lower = [](unsigned char c) { return static_cast<char>(std::tolower(c)); };
    if (std::ranges::search(name, std::string_view("building"), {}, lower)) {
      named.push_back(layer);
    } else {
      others.push_back(layer);
      otherNames.emplace_back(name);
    }
  }
  if (named.empty() && others.size() > 1) {
    throw Error("", fmt::format("none of its layers ({}) has \"building\" in its name; rename the one that holds the "
                                "footprints, or export it alone",
                                fmt::join(otherNames, ", ")));
  }
  return named.empty() ? others : named;
}

void checkRead(const ErrorTrap& trap) {
  if (trap.failure().empty()) return;
  throw Error("", fmt::format("is damaged ({}); export or download it again", trap.failure()));
}

Features readLayers(GDALDatasetH dataset, OutlineFaults& faults) {
  Features features;
  for (OGRLayerH layer : buildingLayers(dataset)) {
    const std::size_t first = features.size();
    const ErrorTrap trap;
    while (const Owned<OGR_F_Destroy> feature{OGR_L_GetNextFeature(layer)}) addFeature(feature.get(), features);
    checkRead(trap);
    const std::span added = std::span(features).subspan(first);
    // Overture keeps parts in a layer of their own, with nothing else to mark them.
    if (std::string_view(OGR_L_GetName(layer)).starts_with("building_part")) {
      for (FootprintFeature& feature : added) feature.properties.push_back({"building:part", true});
    }
    if (OGRSpatialReferenceH crs = OGR_L_GetSpatialRef(layer)) project(added, crs, faults);
  }
  return features;
}

/// The driver makes one pass over the file for all its layers, so features are asked of the data set.
Features readOpenStreetMap(const MemoryFile& file) {
  const MemoryFile configuration(asBytes(kOsmConfiguration), "file.ini");
  // Its own index needs ids in rising order, which editors' files do not have.
  const auto dataset = file.openVector("OSM", {"CONFIG_FILE=" + configuration.path(), "USE_CUSTOM_INDEXING=NO"});
  const ErrorTrap trap;
  GDALDatasetExecuteSQL(dataset.get(), "SET interest_layers = multipolygons", nullptr, nullptr);
  OGR_L_SetAttributeFilter(GDALDatasetGetLayerByName(dataset.get(), "multipolygons"), kOsmBuildings);
  Features features;
  while (const Owned<OGR_F_Destroy> feature{
      GDALDatasetGetNextFeature(dataset.get(), nullptr, nullptr, nullptr, nullptr)}) {
    addFeature(feature.get(), features);
    // They are in `all_tags` too.
    if (!features.empty()) {
      std::erase_if(features.back().properties,
                    [](const FeatureProperty& p) { return p.name.starts_with("building"); });
    }
  }
  checkRead(trap);
  return features;
}

/// Only an authority and a code are passed on: GDAL would take other text for a file or a URL to read.
Owned<OSRRelease> findCrs(const std::string& name) {
  std::vector<std::string> words(1);
  for (const char c : name) {
    if (std::isalnum(static_cast<unsigned char>(c)) != 0 || c == '_' || c == '.') {
      words.back() += c;
    } else if (!words.back().empty()) {
      words.emplace_back();
    }
  }
  const auto authority = std::find_if(words.rbegin() + 1, words.rend(), [](const std::string& word) {
    return std::isalpha(static_cast<unsigned char>(word[0])) != 0;
  });
  Owned<OSRRelease> crs(OSRNewSpatialReference(nullptr));
  const char* const limits[] = {"ALLOW_NETWORK_ACCESS=NO", "ALLOW_FILE_ACCESS=NO", nullptr};
  if (authority == words.rend() ||
      OSRSetFromUserInputEx(crs.get(), fmt::format("urn:ogc:def:crs:{}::{}", *authority, words.back()).c_str(),
                            limits) != OGRERR_NONE) {
    throw Error("crs", fmt::format("{:?} is not a known coordinate system; give a code such as EPSG:2263", name));
  }
  return crs;
}

class Module final : public GdalModule {
 public:
  Module() { start(kDrivers); }

  Result<Features> readFootprints(ByteView bytes, VectorFormat format, glm::uvec3 tileAddress,
                                  OutlineFaults& faults) const override {
    return attempt([&] {
      const ErrorTrap quiet;
      const auto index = static_cast<std::size_t>(format);
      const MemoryFile file(bytes, fmt::format("file.{}", kExtensions[index]));
      if (format == VectorFormat::OpenStreetMap) return readOpenStreetMap(file);
      std::vector<std::string> options;
      if (format == VectorFormat::GeoPackage) options = {"IMMUTABLE=YES"};
      if (format == VectorFormat::VectorTile) {
        options = {fmt::format("Z={}", tileAddress[0]), fmt::format("X={}", tileAddress[1]),
                   fmt::format("Y={}", tileAddress[2]), "METADATA_FILE="};
      }
      return readLayers(file.openVector(kDrivers[index], options).get(), faults);
    });
  }

  Result<Features> toLonLat(Features features, const std::string& crs, OutlineFaults& faults) const override {
    return attempt([&] {
      const ErrorTrap quiet;
      project(features, findCrs(crs).get(), faults);
      return std::move(features);
    });
  }
};

}  // namespace
}  // namespace farside::gdal

const farside::GdalModule* farsideGdalModule() {
  static const farside::gdal::Module module;
  return &module;
}
