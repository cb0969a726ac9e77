#include "render/weather_layout.h"

#include <algorithm>
#include <cmath>
#include <glm/gtc/quaternion.hpp>

#include "core/units.h"
#include "cosmos/photometry.h"
#include "ground/cube.h"
#include "render/atlas_store.h"

namespace farside {
namespace {

/// For banks, billows and wisps: how often the noise repeats, and how fast it churns.
constexpr std::array<double, 3> kCloudPeriodsM{31e3, 4100, 640};
constexpr std::array<double, 3> kChurnMPerS{0.3, 1, 1.5};
constexpr double kClearingM = 3200;
constexpr double kNearCloudMapM = 8192;
constexpr double kFarCloudMapRatio = 10;
/// Shafts start where the air has this optical depth, and end here.
constexpr double kFaintestShaft = 0.01;
constexpr double kFarthestShaftM = 250e3;
constexpr double kHighestShaftM = 80e3;
/// What a town's ground returns of its lamps' light.
constexpr double kTownAlbedo = 0.15;
/// The Moon's and the Earth's are much alike from each other, for shadows' edges.
constexpr double kShineRadiusRad = 0.005;
constexpr Location kMagneticPole{80.9, -72.8};

/// The rows that take a point from the view's axes, through the body's frame, to `rows` and on by `offset`.
wgsl::mat3x4f rowsFromView(const SeenBody& body, const glm::dmat3& rows, const glm::dvec3& offset) {
  wgsl::mat3x4f out;
  for (int row = 0; row < 3; ++row) out[row] = glm::dvec4(rows[row] * glm::dmat3(body.bodyFromCamera), offset[row]);
  return out;
}

void setClouds(const Heavens& heavens, const glm::dvec3& toKey, wgsl::Weather& out) {
  const SeenBody& body = heavens.bodies[0];
  const CloudDeck& deck = heavens.weather.clouds;
  const glm::dvec3 eyeM(body.bodyFromCamera[3]);
  const double radiusM = glm::length(eyeM);
  const double coverage = std::clamp(deck.coverage, 1e-3, 0.999);
  out.cloudBaseM = single(deck.baseM);
  out.cloudDepthM = single(deck.depthM);
  if (deck.opacity == 0) return;
  // The logistic curve stands for the normal one. Billows make a heap a little wider than its bank.
  out.cloudThreshold = single(std::log(1 / coverage - 1) / 1.65 + 0.08 * deck.puffiness);
  out.cloudExtinctionPerM = single(deck.extinctionPerM);
  out.cloudPuffiness = single(deck.puffiness);
  out.cloudOpacity = single(deck.opacity);
  out.overcast = single(deck.coverage * deck.opacity);
  if (deck.partsForView) {
    // Round the ground under the eye, so that turning moves no cloud. From above they could also hide what is in view,
    // so they stand back towards the horizon.
    const double aboveM = std::max(out.eyeHeightM - out.footM, 0.0F);
    const double clearM =
        kClearingM + aboveM * (2 + 4 * glm::smoothstep(0.0, 2 * deck.depthM, out.eyeHeightM - deck.baseM));
    out.clearingM = -out.up * single(aboveM);
    out.clearing = 1.9F;
    out.perClearingM2 = single(1 / (clearM * clearM));
  }
  // Scattered clouds shine from their sides. A sheet passes what two-stream theory gives.
  out.overcastTransmission =
      single(std::lerp(0.3, 1 / (1 + 0.1 * deck.extinctionPerM * deck.depthM), coverage * coverage));

  // The wind turns the whole shell about the pole, so clouds do not depend on where the eye is.
  const double timeS = heavens.instant.utcS;
  const glm::dquat blown =
      glm::angleAxis(std::remainder(deck.windMPerS * timeS / kWgs84.radiiM.x, 2 * kPi), glm::dvec3(0, 0, 1));
  for (std::size_t i = 0; i < kCloudPeriodsM.size(); ++i) {
    const glm::dmat3 rows =
        glm::mat3_cast(blown * glm::dquat(glm::dvec3(0.7, 1.9, 2.6) * (i + 1.0))) / kCloudPeriodsM[i];
    out.cloudLattices[i] =
        rowsFromView(body, rows, glm::fract(eyeM * rows + kChurnMPerS[i] * timeS / kCloudPeriodsM[i]));
  }

  const double middleM = deck.baseM + deck.depthM / 2;
  double halfM =
      std::max(kNearCloudMapM, std::exp2(std::ceil(std::log2(std::max(2 * (out.eyeHeightM - middleM), 1.0)))));
  for (wgsl::mat3x4f& map : out.cloudShadowRows) {
    // Texels are whole steps from a point nearby that stays put, so that shadows do not crawl.
    const glm::dvec3 anchorM = glm::round(eyeM / (2 * halfM)) * (2 * halfM);
    const glm::dvec3 up = glm::normalize(anchorM);
    const glm::dvec3 across = glm::normalize(glm::cross(up + glm::dvec3(1e-6, 2e-6, 0), toKey));
    // A low light sees the deck edge on, so the map need not be as tall.
    const double tallM = halfM * std::abs(glm::dot(up, toKey)) + deck.depthM + 3e3 + halfM * halfM / kWgs84.radiiM.x;
    const glm::dmat3 rows(across / halfM, glm::cross(toKey, across) / std::min(tallM, halfM), -toKey / 1e3);
    const glm::dvec3 ahead(body.bodyFromCamera[2]);
    const glm::dvec3 centreM =
        eyeM * (1 + (middleM - out.eyeHeightM) / radiusM) + (ahead - up * glm::dot(ahead, up)) * (0.5 * halfM);
    const double texels = wgsl::CLOUD_SHADOW_SIDE / 2.0;
    map = rowsFromView(body, rows, (eyeM - anchorM) * rows - glm::round((centreM - anchorM) * rows * texels) / texels);
    halfM *= kFarCloudMapRatio;
  }
}

void setNight(const SeenBody& body, const HeavensSettings& settings, double sunCosZenith, wgsl::Weather& out) {
  const StoredSheet* lights = settings.atlas != nullptr ? settings.atlas->find(body.id, SheetKind::Lights) : nullptr;
  if (lights == nullptr || out.eyeHeightM > kHighestShaftM) return;
  const glm::dvec3 eyeM(body.bodyFromCamera[3]);
  const glm::dvec2 placeDeg = placeDegOf(eyeM / kWgs84.radiiM / kWgs84.radiiM);
  const double town = lights->sheet.brightnessAt(placeDeg);
  const double darkness = glm::smoothstep(-0.02, 0.08, -sunCosZenith);
  out.townLux = glm::dvec3(1.25, 0.95, 0.6) * (darkness * town * lights->sheet.scale.g * kPi / kTownAlbedo);
  out.windowsLit = settings.lightsWindows ? single(darkness * glm::smoothstep(0.005, 0.05, town)) : 0;
  const Geodetic anchor = geodeticFromLocation({std::round(2 * placeDeg.y) / 2, std::round(2 * placeDeg.x) / 2});
  const glm::dmat3 axes = enuAxesAt(anchor);
  out.townRows = rowsFromView(body, axes, (eyeM - kWgs84.toCartesian(anchor)) * axes);
}

}  // namespace

wgsl::Weather weatherLayout(const FrameDescription& frame, const HeavensSettings& settings) {
  wgsl::Weather out{.keyIsSun = 1, .unitLux = 1, .cloudDepthM = 1, .fogDepthM = 1, .skyLights = 1};
  if (!frame.heavens || isStar(frame.heavens->bodies[0].id)) return out;
  const SeenBody& body = frame.heavens->bodies[0];
  const Weather& weather = frame.heavens->weather;
  const Ellipsoid& ellipsoid = bodyOf(body.id).ellipsoid;
  const glm::dmat3 bodyFromView(body.bodyFromCamera);
  const glm::dvec3 eyeM(body.bodyFromCamera[3]);
  const glm::dvec3 up = glm::normalize(eyeM / ellipsoid.radiiM / ellipsoid.radiiM + 1e-30);
  const KeyLight key = keyLightOf(body);
  const double sunCosZenith = glm::dot(up, glm::normalize(body.toSunM));
  const double sunLux = starlightLux(body.id, glm::length(body.toSunM)).g;
  out.up = up * bodyFromView;
  out.eyeHeightM = single(ellipsoid.radialHeightM(eyeM));
  out.perDiameterM = single(0.5 / std::max(glm::length(eyeM), 1.0));
  out.toKey = key.towards * bodyFromView;
  out.keyIsSun = key.isSun ? 1 : 0;
  out.keyRadiusRad =
      single(key.isSun ? bodyOf(starOf(body.id)).ellipsoid.radiiM.x / glm::length(body.toSunM) : kShineRadiusRad);
  out.groundM = single(weather.groundM);
  out.footM = single(frame.heavens->ground ? out.eyeHeightM - frame.heavens->ground->clearanceM : weather.groundM);
  out.fogPerM = single(weather.fogPerM);
  out.fogDepthM = single(weather.fogDepthM);
  out.aurora = single(weather.aurora);
  out.magneticPole = upAt(geodeticFromLocation(kMagneticPole));
  out.clockS = single(std::abs(std::remainder(frame.heavens->instant.utcS, 20'000)));
  setClouds(*frame.heavens, key.towards, out);
  setNight(body, settings, sunCosZenith, out);
  out.unitLux = single(sunLux * std::exp(60 * std::min(sunCosZenith, 0.0)) + body.shineLux.g + out.townLux.g + 1e-3);

  const Air* air = weather.airAround(body.id);
  if (air == nullptr) return out;
  out.skyLights = sunCosZenith < 0 && body.shineLux.g > 0 && body.tier == Tier::Sphere ? 2 : 1;
  if (out.eyeHeightM > kHighestShaftM) return out;
  const double perM = air->molecules.g / air->scaleHeightsM.x + air->aerosol.g / air->scaleHeightsM.y + weather.fogPerM;
  out.shaftNearM = single(std::clamp(kFaintestShaft / perM, 4.0, 1e3));
  out.shaftGrowth = single(std::log2(kFarthestShaftM / out.shaftNearM) / (wgsl::SHAFT_SLICES - 1));
  return out;
}

}  // namespace farside
