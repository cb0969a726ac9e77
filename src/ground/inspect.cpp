#include "ground/inspect.h"

#include <algorithm>

namespace farside {
namespace {

constexpr std::uint32_t kSide = 64;

std::vector<glm::dvec2> placesIn(const GeoBox& box) {
  std::vector<glm::dvec2> placesDeg;
  for (std::uint32_t row = 0; row < kSide; ++row) {
    for (std::uint32_t column = 0; column < kSide; ++column) {
      const glm::dvec2 placeDeg = glm::mix(glm::dvec2(box.westDeg, box.northDeg), glm::dvec2(box.eastDeg, box.southDeg),
                                           (glm::dvec2(column, row) + 0.5) / double{kSide});
      placesDeg.emplace_back(std::remainder(placeDeg.x, 360), placeDeg.y);
    }
  }
  return placesDeg;
}

}  // namespace

Inspection inspectGround(const GroundLayer& layer, BodyId body) {
  if (!layer.heights && !layer.colors) return {.problems = layer.warnings};
  const GeoBox box = layer.heights ? layer.heights->extent() : layer.colors->extent();
  const glm::dvec3 radiiM = bodyOf(layer.body.value_or(body)).ellipsoid.radiiM;
  const glm::dvec2 spanDeg(box.eastDeg - box.westDeg, box.northDeg - box.southDeg);
  const std::vector<glm::dvec2> placesDeg = placesIn(box);
  Survey survey{placesDeg, kSide, box, radiiM.x * glm::radians(spanDeg.y) / kSide};

  double lowM = INFINITY;
  double highM = -lowM;
  if (layer.heights) {
    std::vector<SourceHeight> heights(placesDeg.size());
    layer.heights->sample(survey, heights);
    for (const SourceHeight& height : heights) {
      if (height.weight <= 0) continue;
      lowM = std::min(lowM, height.heightM);
      highM = std::max(highM, height.heightM);
    }
  } else {
    std::vector<glm::u8vec4> colors(placesDeg.size());
    layer.colors->sample(survey, colors);
  }
  if (lowM > highM) lowM = highM = 0;

  Inspection inspection{.kind = layer.heights ? "heights" : "colours",
                        .texels = layer.texels,
                        .assumptions = layer.assumptions,
                        .problems = survey.missing};
  const double middleM = (lowM + highM) / 2;
  const double latitudeDeg = (box.southDeg + box.northDeg) / 2;
  if (spanDeg.x < 360) {
    inspection.centre = {latitudeDeg, std::remainder(box.westDeg + spanDeg.x / 2, 360), middleM};
    const glm::dvec2 sizeM = radiiM.x * glm::radians(spanDeg);
    inspection.sizeM = {sizeM.x * std::cos(glm::radians(latitudeDeg)), sizeM.y, highM - lowM};
  } else if (spanDeg.y < 90 && (box.southDeg == -90 || box.northDeg == 90)) {
    inspection.centre = {std::copysign(90, latitudeDeg), 0, middleM};
    const double acrossM = 2 * radiiM.x * glm::radians(spanDeg.y);
    inspection.sizeM = {acrossM, acrossM, highM - lowM};
  } else {
    inspection.sizeM = {2 * radiiM.x, 2 * radiiM.y, 2 * radiiM.z};
  }
  inspection.problems.insert(inspection.problems.end(), layer.warnings.begin(), layer.warnings.end());
  std::ranges::stable_sort(inspection.problems, std::greater(), &Problem::severity);
  return inspection;
}

}  // namespace farside
