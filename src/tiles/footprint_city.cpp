#include "tiles/footprint_city.h"

#include <algorithm>

#include "core/platform.h"
#include "formats/binary.h"
#include "formats/json.h"
#include "io/gzip.h"
#include "io/text.h"
#include "tiles/footprint_gdal.h"
#include "tiles/footprint_tileset.h"

namespace farside {
namespace {

/// Goes by the first telling key of the outermost object, with no parsing.
bool isGeoJson(ByteView bytes) {
  const std::string_view text = trimJson(bytes);
  if (!text.starts_with('{') && !text.starts_with("\x1e{")) return false;
  int depth = 0;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const char c = text[at];
    depth += static_cast<int>(c == '{' || c == '[') - static_cast<int>(c == '}' || c == ']');
    if (c != '"') continue;
    const std::size_t start = ++at;
    while (at < text.size() && text[at] != '"') at += text[at] == '\\' ? 2 : 1;
    if (depth != 1) continue;
    const std::string_view word = text.substr(start, at - start);
    if (word == "features" || word == "geometry" || word == "geometries" || word == "coordinates") return true;
    if (word == "asset" || word == "root") return false;
  }
  return false;
}

/// A vector tile has no signature, but is nothing except layers: protobuf field 3, end to end.
bool isVectorTile(ByteView bytes) {
  std::uint64_t at = 0;
  while (at < bytes.size() && bytes[at] == 0x1a) {
    std::uint64_t length = 0;
    for (int shift = 0; ++at < bytes.size() && shift < 35; shift += 7) {
      length |= std::uint64_t{bytes[at] & 0x7fU} << shift;
      if (bytes[at] < 0x80) break;
    }
    at += 1 + length;
  }
  return at > 0 && at == bytes.size();
}

std::optional<VectorFormat> gdalFormatOf(ByteView bytes) {
  const std::string_view text = asText(bytes);
  const auto hasAt = [&](std::size_t at, std::string_view mark) {
    return at < text.size() && text.substr(at).starts_with(mark);
  };
  if (hasAt(0, "SQLite format 3")) {
    if (hasAt(68, "GP")) return VectorFormat::GeoPackage;
    if (text.contains("vector_layers")) return VectorFormat::MbTiles;
  }
  if (hasAt(0, "PMTiles") && hasAt(99, "\1")) return VectorFormat::PmTiles;
  if (hasAt(0, "fgb\3fgb")) return VectorFormat::FlatGeobuf;
  if (hasAt(6, "OSMHeader")) return VectorFormat::OpenStreetMap;
  const std::string_view head = trimJson(bytes.first(std::min<std::size_t>(bytes.size(), 1024)));
  if (head.starts_with('<') && head.contains("<osm ")) return VectorFormat::OpenStreetMap;
  if (isVectorTile(bytes)) return VectorFormat::VectorTile;
  return std::nullopt;
}

/// Zoom, column and row, from the end of such as `14/4824/6157.pbf` or `14-4824-6157.mvt`.
glm::uvec3 tileAddressOf(std::string_view name) {
  if (name.contains("://")) name = splitOnce(name, '?').first;
  name = name.substr(0, name.find_last_of("0123456789") + 1);
  glm::uvec3 address(0);
  bool valid = true;
  for (int i = 2; i >= 0; --i) {
    const std::size_t separator = name.find_last_of("/\\-_");
    const std::optional<std::uint64_t> number = parseUnsigned(name.substr(separator + 1));
    valid = valid && number && *number < 1U << 30;
    address[i] = static_cast<std::uint32_t>(number.value_or(0));
    name = name.substr(0, separator == std::string_view::npos ? 0 : separator);
  }
  if (!valid || address[0] > 30 || std::max(address[1], address[2]) >= 1U << address[0]) {
    throw Error("", "a vector tile does not say where it is; name it ZOOM/X/Y.mvt or ZOOM-X-Y.mvt");
  }
  return address;
}

const GdalModule& gdal() {
  static const GdalModule* const module =
      reinterpret_cast<decltype(&farsideGdalModule)>(moduleFunction("farside_gdal", "farsideGdalModule"))();
  return *module;
}

/// The module gives a feature's OpenStreetMap tags as one JSON object.
void unpackOsmTags(FootprintFeature& feature) {
  const auto packed = std::ranges::find(feature.properties, "all_tags", &FeatureProperty::name);
  if (packed == feature.properties.end()) return;
  const JsonDocument tags(asBytes(std::get<std::string>(packed->value)), "tags");
  feature.properties.erase(packed);
  for (const auto& [key, value] : tags.root().members()) {
    feature.properties.push_back({std::string(key), std::string(value.string())});
  }
}

std::vector<FootprintFeature> readWithGdal(ByteView bytes, VectorFormat format, const std::string& name,
                                           OutlineFaults& faults) {
  const glm::uvec3 tileAddress = format == VectorFormat::VectorTile ? tileAddressOf(name) : glm::uvec3(0);
  if (format == VectorFormat::OpenStreetMap && trimJson(bytes).starts_with('<')) bytes = asBytes(trimJson(bytes));
  std::vector<FootprintFeature> features = *gdal().readFootprints(bytes, format, tileAddress, faults);
  if (format == VectorFormat::OpenStreetMap) std::ranges::for_each(features, unpackOsmTags);
  return features;
}

std::vector<FootprintFeature> readAnyGeoJson(ByteView bytes, OutlineFaults& faults) {
  GeoJsonFootprints file = readGeoJson(bytes, faults);
  return file.crs.empty() ? std::move(file.features) : *gdal().toLonLat(std::move(file.features), file.crs, faults);
}

/// Exporters put the name in a copyright line, in metadata or in each feature's sources, or else keep the ids.
bool namesOpenStreetMap(ByteView bytes) {
  return std::ranges::any_of(std::array{"OpenStreetMap", "openstreetmap", "osm_id", "osm_way_id", "\"way/"},
                             [&](const char* mark) { return asText(bytes).find(mark) != std::string_view::npos; });
}

Bytes metadataOfPmTiles(ByteView bytes) {
  constexpr std::size_t kOffsetAndSizeAt = 24;
  const auto [offset, size] = loadUnaligned<std::array<std::uint64_t, 2>>(&bytes[kOffsetAndSizeAt]);
  const ByteView packed = slice(bytes, offset, size, "metadata");
  Result<Bytes> metadata = gunzip({packed.begin(), packed.end()});
  return metadata ? *std::move(metadata) : Bytes();
}

/// The ODbL asks for a credit on anything made from OpenStreetMap.
std::string creditOf(ByteView bytes, std::optional<VectorFormat> format) {
  const bool owed = format == VectorFormat::OpenStreetMap || namesOpenStreetMap(bytes) ||
                    (format == VectorFormat::PmTiles && namesOpenStreetMap(metadataOfPmTiles(bytes)));
  return owed ? "© OpenStreetMap contributors" : "";
}

}  // namespace

bool looksLikeFootprints(ByteView bytes) { return isGeoJson(bytes) || gdalFormatOf(bytes); }

Result<std::shared_ptr<const GeneratedTileset>> openFootprints(ByteView bytes, const std::string& name,
                                                               const Ellipsoid& body, const GroundHeights& ground) {
  return attempt([&] {
    const std::optional<VectorFormat> format = gdalFormatOf(bytes);
    OutlineFaults faults;
    std::vector<FootprintFeature> features =
        format ? readWithGdal(bytes, *format, name, faults) : readAnyGeoJson(bytes, faults);
    return tileFootprints(std::move(features), creditOf(bytes, format), body, std::move(faults), ground);
  });
}

}  // namespace farside
