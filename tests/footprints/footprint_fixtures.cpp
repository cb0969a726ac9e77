#include "footprint_fixtures.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "core/units.h"

namespace farside::test {
namespace {

void addTriangle(Survey& result, const glm::dvec3& a, const glm::dvec3& b, const glm::dvec3& c) {
  const glm::dvec3 areaM2 = glm::cross(b - a, c - a) / 2.0;
  result.areaSumM2 += areaM2;
  result.volumeM3 += areaM2.z * (a.z + b.z + c.z) / 3;
  if (std::abs(areaM2.z) <= 0.01 * glm::length(areaM2)) {
    result.wallAreaM2 += glm::length(areaM2);
  } else if (areaM2.z > 0) {
    result.roofAreaM2 += areaM2.z;
  }
}

void addTile(Survey& result, const GeneratedTileset& city, std::uint32_t index, std::vector<OrientedBox> boxes,
             const glm::dmat4& localFromBody) {
  const GeneratedTile& tile = city.tiles()[index];
  boxes.push_back({tile.boxInBody.centreM, glm::inverse(tile.boxInBody.halfAxesM)});
  for (const std::uint32_t child : tile.children) addTile(result, city, child, boxes, localFromBody);
  if (!tile.hasContent) return;

  const Model model = city.build(index);
  result.copyright = model.copyright;
  std::map<std::uint32_t, double> topsM;
  const glm::dmat4 bodyFromMesh = model.meshes.at(0).instances.at(0).modelFromMesh;
  for (const Primitive& primitive : model.meshes[0].primitives) {
    std::vector<glm::dvec3> pointsM;
    for (std::size_t i = 0; i < primitive.positionsM.size(); ++i) {
      const glm::dvec3 inBodyM = transformPoint(bodyFromMesh, primitive.positionsM[i]);
      for (const auto& [centreM, unitFromBody] : boxes) {
        const glm::dvec3 unit = glm::abs(unitFromBody * (inBodyM - centreM));
        result.verticesOutsideBoxes += unit.x <= 1 && unit.y <= 1 && unit.z <= 1 ? 0 : 1;
      }
      const glm::dvec3& pointM = pointsM.emplace_back(transformPoint(localFromBody, inBodyM));
      result.lowM = glm::min(result.lowM, pointM);
      result.highM = glm::max(result.highM, pointM);
      double& topM = topsM[primitive.featureIds.at(i)];
      topM = std::max(topM, kWgs84.toGeodetic(inBodyM).heightM);
    }
    const std::vector<std::uint32_t>& corners = primitive.indices;
    for (std::size_t i = 0; i < corners.size(); i += 3) {
      addTriangle(result, pointsM.at(corners[i]), pointsM.at(corners[i + 1]), pointsM.at(corners[i + 2]));
    }
  }
  for (const auto& [id, topM] : topsM) {
    auto& properties = result.features.emplace_back(std::map<std::string, FeatureValue>(), topM).first;
    const std::vector<FeatureProperty> row = *model.features->properties(id);
    for (const FeatureProperty& property : row) properties[property.name] = property.value;
  }
}

}  // namespace

Ring rectangle(glm::dvec2 lowM, glm::dvec2 sizeM) {
  return {lowM, lowM + glm::dvec2(sizeM.x, 0), lowM + sizeM, lowM + glm::dvec2(0, sizeM.y)};
}

glm::dvec2 lonLatOf(glm::dvec2 pointM, const Geodetic& origin) {
  const Geodetic place = kWgs84.toGeodetic(transformPoint(kWgs84.bodyFromEnu(origin), {pointM, 0}));
  return {degreesFromRadians(place.longitudeRad), degreesFromRadians(place.latitudeRad)};
}

std::string feature(const Polygon& outlineM, std::string_view properties, const Geodetic& origin) {
  std::vector<std::string> rings;
  for (const Ring& ring : outlineM) {
    std::vector<std::string> positions;
    for (std::size_t i = 0; i <= ring.size(); ++i) {
      const glm::dvec2 lonLat = lonLatOf(ring[i % ring.size()], origin);
      positions.push_back(fmt::format("[{},{}]", lonLat.x, lonLat.y));
    }
    rings.push_back(fmt::format("[{}]", fmt::join(positions, ",")));
  }
  return fmt::format(R"({{"type":"Feature","properties":{{{}}},"geometry":{{"type":"Polygon","coordinates":[{}]}}}})",
                     properties, fmt::join(rings, ","));
}

std::string collection(const std::vector<std::string>& features) {
  return fmt::format(R"({{"type":"FeatureCollection","features":[{}]}})", fmt::join(features, ",\n"));
}

Survey survey(std::string_view file, const std::string& name, const Geodetic& origin) {
  if (!looksLikeFootprints(asBytes(file))) throw Error(name, "not recognised as footprints");
  const auto city = *openFootprints(asBytes(file), name, kWgs84);
  Survey result{.warnings = city->warnings()};
  addTile(result, *city, 0, {}, inverseRigid(kWgs84.bodyFromEnu(origin)));
  return result;
}

std::string failureOf(std::string_view file, const std::string& name) {
  const auto city = openFootprints(asBytes(file), name, kWgs84);
  return city ? "" : city.error().what();
}

}  // namespace farside::test
