#include "scene/camera.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <vector>

#include "core/bytes.h"
#include "core/units.h"
#include "farside/error.h"

namespace farside {
namespace {

constexpr Look kOblique{35, -35, 0};
constexpr Look kTowardsHorizon{25, -25, 0};
/// The share of the picture's width or height that framed things fill.
constexpr double kFill = 0.92;
constexpr std::size_t kPlaceBoxes = 9;
constexpr double kWideFovDeg = 100;

glm::dmat3 axesOf(const Look& look, const Geodetic& place) {
  return enuAxesAt(place) * enuFromCamera({radiansFromDegrees(look.headingDeg), radiansFromDegrees(look.pitchDeg),
                                           radiansFromDegrees(look.rollDeg)});
}

}  // namespace

BodyId bodyNamed(std::string_view name, std::uint32_t galaxy) {
  if (const auto body = findBody(name, galaxy)) return *body;
  throw UsageError(
      "", fmt::format("there is no body named '{}'; `farside bodies` lists them, and with --near those of other stars",
                      name));
}

Lens lensOf(const View& view) {
  if (view.calibration) return {{view.width, view.height}, view.calibration->fy};
  const double fovDeg = view.projection == Projection::Pinhole ? view.verticalFovDeg : kWideFovDeg;
  return Lens::fromVerticalFov(radiansFromDegrees(fovDeg), {view.width, view.height});
}

View withLens(View view, const Lens& lens) {
  view.projection = Projection::Pinhole;
  view.calibration.reset();
  view.width = lens.sizePx.x;
  view.height = lens.sizePx.y;
  view.verticalFovDeg = degreesFromRadians(2 * std::atan(lens.halfExtent().y));
  return view;
}

View shrunk(View view, std::uint32_t factor) {
  view.width = divideUp(view.width, factor);
  view.height = divideUp(view.height, factor);
  if (std::optional<Calibration>& it = view.calibration) {
    it = {it->fx / factor, it->fy / factor, (it->cx + 0.5) / factor - 0.5, (it->cy + 0.5) / factor - 0.5,
          it->distortion};
  }
  return view;
}

glm::dmat4 bodyFromCamera(const View& view, const Datum& datum) {
  const Geodetic place = datum.placeOf(view.at);
  return affine(axesOf(view.look, place), datum.ellipsoid.toCartesian(place));
}

View withPose(View view, const glm::dmat4& bodyFromCamera, const Datum& datum) {
  const Geodetic place = datum.ellipsoid.toGeodetic(glm::dvec3(bodyFromCamera[3]));
  const Attitude attitude = attitudeOf(glm::transpose(enuAxesAt(place)) * glm::dmat3(bodyFromCamera));
  view.at = datum.locationOf(place);
  view.look = {degreesFromRadians(attitude.headingRad), degreesFromRadians(attitude.pitchRad),
               degreesFromRadians(attitude.rollRad)};
  return view;
}

Bearing bearingOf(const glm::dvec3& directionInBody, const Geodetic& place) {
  const glm::dvec3 enu = directionInBody * enuAxesAt(place);
  return {std::fmod(degreesFromRadians(std::atan2(enu.x, enu.y)) + 360, 360),
          degreesFromRadians(std::atan2(enu.z, std::hypot(enu.x, enu.y)))};
}

View viewTowards(View view, const glm::dvec3& directionInBody, const Datum& datum) {
  const Bearing bearing = bearingOf(directionInBody, datum.placeOf(view.at));
  // Nearly straight down, the heading is chance, so a roll turns north back to the top.
  const bool isDown = bearing.altitudeDeg < -85;
  view.look = {bearing.azimuthDeg, bearing.altitudeDeg, isDown ? std::remainder(-bearing.azimuthDeg, 360) : 0};
  return view;
}

View viewOfBody(View view, const std::optional<Look>& look, const Location& over, double reachM, const Datum& datum) {
  const glm::dvec2 slope = lensOf(view).halfExtent() * kFill;
  const double distanceM = reachM / std::sin(std::atan(std::min(slope.x, slope.y)));
  view.at = {over.latitudeDeg, over.longitudeDeg,
             distanceM - datum.ellipsoid.radiusM(upAt(geodeticFromLocation(over)))};
  view.look = look.value_or(Look{0, -90, 0});
  return view;
}

View viewOfBoxes(View view, const std::optional<Look>& look, std::span<const OrientedBox> boxesInBody,
                 const Datum& datum) {
  const Ellipsoid& body = datum.ellipsoid;
  // Many boxes are the tiles of a place, which looks best if it runs off the sides and the bottom of the picture.
  const bool isPlace = boxesInBody.size() >= kPlaceBoxes;
  std::vector<glm::dvec3> cornersM;
  glm::dvec3 centreM{0};
  for (const OrientedBox& box : boxesInBody) {
    centreM += box.centreM / static_cast<double>(boxesInBody.size());
    for (int i = 0; i < 8; ++i) {
      cornersM.push_back(box.centreM +
                         box.halfAxesM * (glm::dvec3(i & 1, i >> 1 & 1, i >> 2) - 0.5) * (isPlace ? 0.3 : 2.0));
    }
  }
  const Geodetic centre = body.toGeodetic(centreM);
  if (centre.heightM < -0.05 * body.radiiM.x) {
    const bool hasSide = centre.heightM > -0.9 * body.radiiM.x;
    return viewOfBody(view, look, hasSide ? datum.locationOf(centre) : kFirstPlace, body.radiiM.x, datum);
  }

  const Look aim = look.value_or(isPlace ? kTowardsHorizon : kOblique);
  // Each side of the frustum is pushed in until it touches a corner.
  const glm::dmat3 axes = axesOf(aim, centre);
  const glm::dvec2 slope = lensOf(view).halfExtent() * kFill;
  glm::dvec2 lowM{INFINITY};
  glm::dvec2 highM{-INFINITY};
  double nearestM = INFINITY;
  for (const glm::dvec3& cornerM : cornersM) {
    const glm::dvec3 inCameraM = (cornerM - centreM) * axes;
    lowM = glm::min(lowM, glm::dvec2(inCameraM) + slope * inCameraM.z);
    highM = glm::max(highM, glm::dvec2(inCameraM) - slope * inCameraM.z);
    nearestM = std::min(nearestM, inCameraM.z);
  }
  const glm::dvec2 apexM = (lowM - highM) / (2.0 * slope);
  const double backM = std::min({apexM.x, apexM.y, nearestM - 2 * kNearPlaneM});
  // In the direction that has room to spare, it aims at the centre.
  const glm::dvec2 leastM = highM + slope * backM;
  glm::dvec3 eyeM(glm::min(glm::max(leastM, 0.0), lowM - slope * backM), backM);
  if (isPlace) eyeM.y = leastM.y;
  view = withPose(view, affine(axes, centreM + axes * eyeM), datum);
  // The vertical has turned a little on the way back. Seen from above, that shows as a roll that must stay.
  if (std::abs(view.look.rollDeg - aim.rollDeg) < 1) view.look.rollDeg = aim.rollDeg;
  return view;
}

}  // namespace farside
