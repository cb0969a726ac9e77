#include "render/light.h"

#include <algorithm>
#include <cmath>
#include <limits>

#include "core/units.h"

namespace farside {
namespace {

constexpr double kSunLuxAtOneAu = 128'000;
constexpr double kSunRadiusM = 6.957e8;
/// In cd/m². About that of white paper in open shade, so that what glows shows by day as its author saw it.
constexpr double kWhiteRadiance = 8192;
constexpr double kDayExposure = 0x1p-15;
constexpr double kNightExposure = 0x1p-4;

/// The globe as it is drawn, which sinks to stay under a camera that goes below the ellipsoid.
struct Ground {
  glm::dmat4 bodyFromCamera;
  glm::dvec3 radiiM;
  glm::dvec3 eyeInSphere;
  /// The radius, in the sphere's measure, below which a model is hidden. Real ground lies up to 500 m under the
  /// ellipsoid, and the flat triangles of coarse tiles cut further under it.
  double burialRadius;

  explicit Ground(const FrameDescription& frame)
      : bodyFromCamera(inverseRigid(frame.globe->renderFromBody) * frame.renderFromCamera) {
    const glm::dvec3 eyeM(bodyFromCamera[3]);
    const glm::dvec3 trueRadiiM = frame.globe->ellipsoid.radiiM;
    radiiM = trueRadiiM * std::clamp(glm::length(eyeM / trueRadiiM) - 1 / trueRadiiM.x, 1e-6, 1.0);
    eyeInSphere = eyeM / radiiM;
    burialRadius = std::max(1 - 500 / radiiM.x - 0.01 * (glm::length(eyeInSphere) - 1), 0.9);
  }
};

}  // namespace

wgsl::Light lightOf(const FrameDescription& frame) {
  wgsl::Light light;
  double preExposure = kDayExposure;
  if (frame.globe) {
    const Ground ground(frame);
    const glm::dmat3 bodyFromView(ground.bodyFromCamera);
    const double distance = std::max(glm::length(ground.eyeInSphere), 1 + 1e-9);
    for (int axis = 0; axis < 3; ++axis) light.sphereFromView[axis] = glm::vec4(bodyFromView[axis] / ground.radiiM, 0);
    const glm::dvec3 sun = glm::normalize(frame.globe->sunInBody / ground.radiiM);
    const double sunZenithRad = std::acos(std::clamp(glm::dot(sun, ground.eyeInSphere) / distance, -1.0, 1.0));
    if (sunZenithRad > kPi - std::asin(1 / distance) + radiansFromDegrees(1)) preExposure = kNightExposure;

    light.eyeInSphere = ground.eyeInSphere;
    light.eyePower = static_cast<float>(distance * distance - 1);
    light.eyeHeightM = static_cast<float>((distance - 1) * ground.radiiM.x);
    light.radiusM = static_cast<float>(ground.radiiM.x);
    light.burialPower = static_cast<float>(1 - ground.burialRadius * ground.burialRadius);
    light.sunInSphere = sun;
    light.sunInView = frame.globe->sunInBody * bodyFromView;
    light.sunIlluminance =
        static_cast<float>(preExposure * kSunLuxAtOneAu * std::pow(kMetresPerAu / frame.globe->sunDistanceM, 2));
    light.sunRadiusRad = static_cast<float>(kSunRadiusM / frame.globe->sunDistanceM);
    light.hasGlobe = 1;
  }
  light.preExposure = static_cast<float>(preExposure);
  light.whiteRadiance = static_cast<float>(preExposure * kWhiteRadiance);
  return light;
}

bool isDaylit(const wgsl::Light& light) { return light.preExposure == kDayExposure; }

void setHorizon(const FrameDescription& frame, wgsl::Camera& camera) {
  camera.horizonM = std::numeric_limits<float>::max();
  if (!frame.globe) return;
  const Ground ground(frame);
  const glm::dvec3 eyeM(ground.bodyFromCamera[3]);
  // The largest sphere inside what buries a model, less a margin for floats.
  const double radiusM = std::min({ground.radiiM.x, ground.radiiM.y, ground.radiiM.z}) * (ground.burialRadius - 1e-4);
  const double sine = radiusM / glm::length(eyeM);
  if (sine >= 1) return;
  camera.downInView = -glm::normalize(eyeM) * glm::dmat3(ground.bodyFromCamera);
  camera.horizonM = static_cast<float>(glm::length(eyeM) * (1 - sine * sine));
  camera.horizonSinCos = {sine, std::sqrt(1 - sine * sine)};
}

}  // namespace farside
