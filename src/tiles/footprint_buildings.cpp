#include "tiles/footprint_buildings.h"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <cmath>

#include "core/hash.h"
#include "core/units.h"

namespace farside {
namespace {

constexpr double kUnknownHeightM = 3 * kStoreyM;
constexpr double kTallestM = 2000;
constexpr double kWidestM = 10'000;
constexpr std::size_t kMostPoints = 10'000;
/// Parts replace their building if they cover this much of it.
constexpr double kCoveredFraction = 0.85;

constexpr std::pair<std::string_view, RoofShape> kRoofShapes[] = {
    {"skillion", RoofShape::Skillion},  {"gabled", RoofShape::Gabled},  {"gambrel", RoofShape::Round},
    {"round", RoofShape::Round},        {"hipped", RoofShape::Hipped},  {"half-hipped", RoofShape::Hipped},
    {"half_hipped", RoofShape::Hipped}, {"mansard", RoofShape::Hipped}, {"pyramidal", RoofShape::Pyramidal},
    {"cone", RoofShape::Pyramidal},     {"dome", RoofShape::Dome},      {"onion", RoofShape::Dome}};

/// A building before its parts are known.
struct Draft {
  Building building;
  Bounds2 boundsDeg;
  bool isPart = false;
  std::uint64_t seed = 0;
};

/// Files mark an unknown height as 0, -9999 and the like.
std::optional<double> plausible(std::optional<double> heightM) {
  return heightM && *heightM > 0 && *heightM <= kTallestM ? heightM : std::nullopt;
}

std::optional<double> storeysM(const Tags& tags, Tags::Names names) {
  return plausible(tags.number(names).value_or(0) * kStoreyM);
}

bool isSet(const std::string& word) { return !word.empty() && word != "no" && word != "false"; }

std::optional<glm::dvec2> roofDownhill(const Tags& tags) {
  constexpr std::string_view kCompass[] = {"n", "nne", "ne", "ene", "e", "ese", "se", "sse",
                                           "s", "ssw", "sw", "wsw", "w", "wnw", "nw", "nnw"};
  std::optional<double> azimuthDeg = tags.number({"roof_direction"});
  const auto* point = std::ranges::find(kCompass, tags.word({"roof_direction"}));
  if (point != std::end(kCompass)) azimuthDeg = 22.5 * static_cast<double>(point - kCompass);
  if (!azimuthDeg) return std::nullopt;
  return glm::dvec2(std::sin(radiansFromDegrees(*azimuthDeg)), std::cos(radiansFromDegrees(*azimuthDeg)));
}

Draft draftFrom(const Tags& tags) {
  Draft draft;
  Building& building = draft.building;
  draft.isPart = isSet(tags.word({"building_part"})) || tags.word({"kind", "type"}) == "building_part";

  const std::string shape = tags.word({"roof_shape"});
  for (const auto& [name, roofShape] : kRoofShapes) {
    if (shape == name) building.roofShape = roofShape;
  }
  building.roofDownhill = roofDownhill(tags);
  building.ridgeAcross = tags.word({"roof_orientation"}) == "across";
  building.roofHeightM = plausible(tags.lengthM({"roof_height"}));
  if (!building.roofHeightM) building.roofHeightM = storeysM(tags, {"roof_levels"});

  building.baseM = plausible(tags.lengthM({"min_height", "render_min_height", "minheight", "base_height"}))
                       .value_or(storeysM(tags, {"building_min_level", "min_level", "min_floor"}).value_or(0));
  std::optional<double> topM =
      plausible(tags.lengthM({"height", "render_height", "building_height", "measuredheight", "height_m"}));
  if (const auto wallsM = storeysM(tags, {"building_levels", "levels", "num_floors", "floors", "storeys"});
      wallsM && !topM) {
    if (building.roofShape != RoofShape::Flat && !building.roofHeightM) building.roofHeightM = kStoreyM;
    topM = *wallsM + building.roofHeightM.value_or(0);
  }
  building.heightKnown = topM.has_value();
  building.topM = topM.value_or(building.baseM > 0 ? building.baseM + kStoreyM : kUnknownHeightM);
  // A height below the base was measured from the base.
  if (building.topM <= building.baseM) building.topM += building.baseM;
  return draft;
}

void checkSize(const Polygon& outlineDeg, const Ellipsoid& body) {
  std::size_t points = 0;
  Bounds2 boundsDeg;
  for (const Ring& ring : outlineDeg) {
    points += ring.size();
    for (const glm::dvec2& pointDeg : ring) boundsDeg.add(pointDeg);
  }
  const glm::dvec2 centreDeg = boundsDeg.centre();
  const glm::dvec2 sideDeg = boundsDeg.size() * glm::dvec2(std::cos(radiansFromDegrees(centreDeg.y)), 1);
  const double widthM = radiansFromDegrees(std::max(sideDeg.x, sideDeg.y)) * body.radiiM.x;
  if (widthM <= kWidestM && points <= kMostPoints) return;
  throw Error("", fmt::format("the outline at latitude {:.5f}, longitude {:.5f} is {:.0f} m across with {} points, "
                              "but a building may have {} m and {}; keep only buildings in the file",
                              centreDeg.y, centreDeg.x, widthM, points, kWidestM, kMostPoints));
}

/// Also moves longitudes by whole turns, so that an outline across the antimeridian stays in one piece.
Polygon checkedOutline(Polygon outlineDeg, const Ellipsoid& body) {
  std::optional<double> firstLongitudeDeg;
  for (Ring& ring : outlineDeg) {
    for (glm::dvec2& point : ring) {
      const bool inRange = std::abs(point.x) <= 360 && std::abs(point.y) <= 90;
      if (!inRange) {
        throw Error("", fmt::format("({}, {}) is not a longitude and a latitude; name the file's coordinate system in "
                                    "it, or export it as EPSG:4326",
                                    point.x, point.y));
      }
      if (!firstLongitudeDeg) firstLongitudeDeg = point.x;
      point.x -= 360 * std::round((point.x - *firstLongitudeDeg) / 360);
    }
  }
  outlineDeg = tidied(std::move(outlineDeg));
  if (!outlineDeg.empty()) checkSize(outlineDeg, body);
  return outlineDeg;
}

/// OpenStreetMap's rule is that a building with parts is not drawn. Many are only partly mapped, so such a one stays,
/// below its parts.
void yieldTo(std::span<Draft* const> parts, Draft& whole) {
  Building& building = whole.building;
  // Where any part has a height, the building's is that of the tallest, and says nothing of the others.
  const bool shareHeight = std::ranges::none_of(parts, [](const Draft* part) { return part->building.heightKnown; });
  double covered = 0;
  double lowestTopM = kTallestM;
  double highestTopM = 0;
  for (Draft* part : parts) {
    Building& piece = part->building;
    if (shareHeight) {
      piece.topM = std::max(piece.topM, building.topM);
      piece.heightKnown = building.heightKnown;
    }
    part->seed = whole.seed;
    piece.plot = building.plot;
    if (piece.roofShape == RoofShape::Skillion && !piece.roofDownhill) {
      const glm::dvec2 outwardDeg = part->boundsDeg.centre() - whole.boundsDeg.centre();
      piece.roofDownhill = outwardDeg * glm::dvec2(std::cos(radiansFromDegrees(whole.boundsDeg.low.y)), 1);
    }
    // A raised part, such as a spire, needs the building below it.
    const bool raised = piece.baseM > building.baseM + kStoreyM;
    if (!raised) covered += areaOf(piece.outlineDeg);
    lowestTopM = std::min(lowestTopM, raised ? piece.baseM : piece.topM);
    highestTopM = std::max(highestTopM, piece.topM);
  }
  if (covered >= kCoveredFraction * areaOf(building.outlineDeg)) {
    building.outlineDeg.clear();
  } else if (building.topM >= 0.9 * highestTopM && building.topM > lowestTopM) {
    building.topM = std::max(lowestTopM, building.baseM + 1);
    building.roofShape = RoofShape::Flat;
  }
}

/// Files seldom say which building a part belongs to, so it goes by place.
void matchParts(std::vector<Draft>& drafts) {
  struct Part {
    glm::dvec2 pointDeg;
    Draft* draft;
  };
  std::vector<Part> parts;
  for (Draft& draft : drafts) {
    if (draft.isPart) parts.push_back({interiorPoint(draft.building.outlineDeg), &draft});
  }
  const auto longitudeOf = [](const Part& part) { return part.pointDeg.x; };
  std::ranges::stable_sort(parts, {}, longitudeOf);

  for (Draft& whole : drafts) {
    if (whole.isPart) continue;
    std::vector<Draft*> inside;
    for (auto part = std::ranges::lower_bound(parts, whole.boundsDeg.low.x, {}, longitudeOf);
         part != parts.end() && part->pointDeg.x <= whole.boundsDeg.high.x; ++part) {
      if (!whole.boundsDeg.overlaps({part->pointDeg, part->pointDeg})) continue;
      const auto holdsPart = [&](const Ring& ring) { return contains(ring, part->pointDeg); };
      if (std::ranges::count_if(whole.building.outlineDeg, holdsPart) == 1) inside.push_back(part->draft);
    }
    if (!inside.empty()) yieldTo(inside, whole);
  }
}

}  // namespace

std::vector<Building> buildingsFrom(std::span<const FootprintFeature> features, const Ellipsoid& body,
                                    OutlineFaults& faults) {
  std::vector<Draft> drafts;
  drafts.reserve(features.size());
  for (std::uint32_t index = 0; index < features.size(); ++index) {
    const Tags tags(features[index].properties);
    if (isSet(tags.word({"hide_3d", "is_underground"})) || tags.word({"location"}) == "underground") continue;
    Draft draft = draftFrom(tags);
    draft.building.feature = index;
    for (const Polygon& polygon : features[index].polygons) {
      Polygon outlineDeg;
      faults.tolerate([&] { outlineDeg = checkedOutline(polygon, body); });
      if (outlineDeg.empty()) continue;
      Draft& added = drafts.emplace_back(draft);
      added.building.plot = static_cast<std::uint32_t>(drafts.size() - 1);
      added.boundsDeg = boundsOf(outlineDeg[0]);
      // By place, so that a building looks the same in any file.
      const glm::dvec2 place = glm::round(added.boundsDeg.centre() * 1e5 + 0.123);
      added.seed = hashCombine(std::bit_cast<std::uint64_t>(place.x), std::bit_cast<std::uint64_t>(place.y));
      added.building.outlineDeg = std::move(outlineDeg);
    }
  }
  matchParts(drafts);

  std::vector<Building> buildings;
  buildings.reserve(drafts.size());
  for (Draft& draft : drafts) {
    Building& building = draft.building;
    if (building.outlineDeg.empty()) continue;
    // Parts are all styled as of one height, so that those of a building match.
    building.style = chooseStyle(Tags(features[building.feature].properties), draft.isPart ? 60 : building.topM,
                                 building.roofShape != RoofShape::Flat, draft.seed);
    buildings.push_back(std::move(building));
  }
  return buildings;
}

Geodetic geodeticFromLonLat(const glm::dvec2& lonLatDeg, double heightM) {
  return {radiansFromDegrees(lonLatDeg.y), radiansFromDegrees(lonLatDeg.x), heightM};
}

Polygon outlineInFrame(const Polygon& outlineDeg, const Ellipsoid& body, const glm::dmat4& frameFromBody) {
  Polygon outline = outlineDeg;
  for (Ring& ring : outline) {
    for (glm::dvec2& point : ring) point = transformPoint(frameFromBody, body.toCartesian(geodeticFromLonLat(point)));
  }
  return outline;
}

}  // namespace farside
