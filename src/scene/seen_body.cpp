#include "scene/seen_body.h"

#include <algorithm>
#include <cmath>

#include "cosmos/air.h"
#include "cosmos/photometry.h"
#include "cosmos/star_system.h"

namespace farside {
namespace {

constexpr double kPointReachPx = 0.3;
constexpr double kBillboardReachPx = 4;
/// A billboard is measured along parallel rays, which will not do for anything wider.
constexpr double kBillboardReachRad = 0.03;
/// A body that is smaller and fainter than these is left out. That is a tenth of the darkest night sky.
constexpr double kLeastReachPx = 0.05;
constexpr double kLeastRadiance = 2e-5;
/// A point just outside the picture still spreads light into it.
constexpr double kMarginPx = 8;
/// How far the Sun's corona shows, and how far a figure may stand out of its ellipsoid.
constexpr double kCoronaRadii = 10;
constexpr double kFigureRadii = 1.3;

double largestRadiusM(BodyId body) {
  const glm::dvec3 radiiM = bodyOf(body).ellipsoid.radiiM;
  return std::max({radiiM.x, radiiM.y, radiiM.z});
}

/// With rings too faint to count towards its light.
double farthestReachM(BodyId body, double reachM) {
  if (isStar(body)) return kCoronaRadii * reachM;
  return ringsOf(body).empty() ? reachM : std::max(reachM, ringsOf(body).back().outerM);
}

bool touchesFrustum(const glm::dvec3& centreM, double reachM, const Lens& lens) {
  const glm::dvec2 slope = lens.halfExtent() + kMarginPx / lens.focalPx;
  const glm::dvec2 outsideM = (glm::abs(glm::dvec2(centreM)) - slope * centreM.z) / glm::sqrt(1.0 + slope * slope);
  return outsideM.x < reachM && outsideM.y < reachM && centreM.z > -reachM;
}

void findShadows(const Stage& stage, SeenBody& lit) {
  const UniversePose& pose = stage.poses[indexOf(lit.id)];
  const double sunDistanceM = glm::length(lit.toSunM);
  const glm::dvec3 toSun = pose.axes * lit.toSunM / sunDistanceM;
  const double sunRadiusRad = largestRadiusM(stage.star) / sunDistanceM;
  // By the share of the Sun that each could hide.
  std::vector<std::pair<double, BodyId>> casters;
  for (BodyId other = stage.star + 1; indexOf(other) < stage.poses.size(); ++other) {
    const glm::dvec3 offsetM = stage.poses[indexOf(other)].origin - pose.origin;
    const double alongM = glm::dot(offsetM, toSun);
    if (alongM <= 0 || alongM >= sunDistanceM) continue;
    const double radiusM = largestRadiusM(other);
    const double size = radiusM / (alongM * sunRadiusRad);
    if (size > 0.01 && glm::length(offsetM - toSun * alongM) < lit.reachM + radiusM + alongM * sunRadiusRad) {
      casters.emplace_back(size, other);
    }
  }
  std::ranges::sort(casters, std::greater());
  casters.resize(std::min(casters.size(), kMaxShadows - 1));
  lit.shadows = {{lit.id}};
  for (const auto& [size, caster] : casters) {
    const UniversePose& its = stage.poses[indexOf(caster)];
    lit.shadows.push_back({caster, (its.origin - pose.origin) * pose.axes, its.axes[2] * pose.axes});
  }
}

void findShine(const Stage& stage, SeenBody& lit) {
  const UniversePose& pose = stage.poses[indexOf(lit.id)];
  for (BodyId other = stage.star + 1; indexOf(other) < stage.poses.size(); ++other) {
    if (bodyOf(other).parent != lit.id && bodyOf(lit.id).parent != other) continue;
    const UniversePosition& origin = stage.poses[indexOf(other)].origin;
    const glm::dvec3 lux = reflectedLux(other, stage.poses[0].origin - origin, pose.origin - origin);
    if (lux.g <= lit.shineLux.g) continue;
    lit.shineLux = lux;
    lit.toShine = glm::normalize(origin - pose.origin) * pose.axes;
  }
}

void light(const Stage& stage, SeenBody& seen) {
  const UniversePose& pose = stage.poses[indexOf(seen.id)];
  seen.bodyFromCamera = stage.bodyFromCamera(seen.id);
  if (isStar(seen.id)) return;
  seen.toSunM = (stage.poses[0].origin - pose.origin) * pose.axes;
  findShine(stage, seen);
}

/// Kept from frame to frame, since rings have hundreds of bands.
std::span<const double> reachesOfSystem(BodyId star) {
  thread_local std::pair<BodyId, std::vector<double>> kept;
  if (kept.second.empty() || kept.first != star) {
    kept = {star, {}};
    for (BodyId id = star; indexOf(id) < systemOf(star).bodies.size(); ++id) kept.second.push_back(reachOf(id));
  }
  return kept.second;
}

}  // namespace

double reachOf(BodyId body) {
  const double radiusM = largestRadiusM(body);
  const Air* air = airOf(body);
  const double reachM = bodyOf(body).isIrregular ? kFigureRadii * radiusM : radiusM + (air ? air->topM : 0);
  double opaqueM2 = 0;
  double outerM = 0;
  for (const RingBand& band : ringsOf(body)) {
    opaqueM2 += (band.outerM * band.outerM - band.innerM * band.innerM) * std::min(band.opticalDepth, 1.0F);
    if (band.opticalDepth > 0.01) outerM = band.outerM;
  }
  return opaqueM2 > 0.05 * radiusM * radiusM ? std::max(reachM, outerM) : reachM;
}

SeenBody seenActiveBody(const Stage& stage) {
  SeenBody body{.id = stage.active};
  light(stage, body);
  return body;
}

void findSeenBodies(const Stage& stage, const Lens& lens, std::vector<SeenBody>& seen) {
  const std::span<const double> reachesM = reachesOfSystem(stage.star);
  seen.clear();
  for (BodyId id = stage.star; indexOf(id) < stage.poses.size(); ++id) {
    const UniversePosition& origin = stage.poses[indexOf(id)].origin;
    SeenBody body{
        .id = id, .centreM = (origin - stage.camera.origin) * stage.camera.axes, .reachM = reachesM[indexOf(id)]};
    const bool isActive = id == stage.active;
    body.isInPicture = touchesFrustum(body.centreM, farthestReachM(id, body.reachM), lens);
    if (!isActive && !body.isInPicture) continue;
    const double reachRad = body.reachM / std::max(glm::length(body.centreM), 1.0);
    body.reachPx = reachRad * lens.focalPx;
    if (!isActive && !isStar(id) && body.reachPx < kLeastReachPx) {
      const glm::dvec3 lux = reflectedLux(id, stage.poses[0].origin - origin, stage.camera.origin - origin);
      if (lux.g * lens.focalPx * lens.focalPx < kLeastRadiance) continue;
    }
    if (reachRad < kBillboardReachRad && body.reachPx < kBillboardReachPx) {
      body.tier = body.reachPx < kPointReachPx ? Tier::Point : Tier::Billboard;
    }
    seen.push_back(std::move(body));
  }
  const auto rank = [&](const SeenBody& body) { return body.id == stage.active ? INFINITY : body.reachPx; };
  std::ranges::stable_sort(seen, std::greater(), rank);
  seen.resize(std::min(seen.size(), kMaxSeenBodies));
  std::ranges::stable_sort(seen.begin() + 1, seen.end(), {},
                           [](const SeenBody& body) { return glm::length(body.centreM); });
  for (SeenBody& body : seen) {
    light(stage, body);
    if (!isStar(body.id)) findShadows(stage, body);
  }
}

}  // namespace farside
