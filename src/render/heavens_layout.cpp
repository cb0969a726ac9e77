#include "render/heavens_layout.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <glm/gtc/quaternion.hpp>
#include <limits>
#include <utility>

#include "cosmos/air.h"
#include "cosmos/photometry.h"
#include "cosmos/star_field.h"
#include "ground/recipe.h"
#include "ground/sea_level.h"
#include "render/atlas_store.h"
#include "scene/compression.h"

namespace farside {
namespace {

static_assert(wgsl::MAX_BODIES == kMaxSeenBodies && std::size(wgsl::Body().shadows) == kMaxShadows);

/// Real ground lies this far under the ellipsoid: round the Dead Sea, and in the basins of the Moon and Mars.
constexpr double kEarthBurialM = 500;
constexpr double kBurialM = 12'000;
/// For the sky table. From further off, its rays are as good as parallel.
constexpr float kLowestEyeM = 2;
constexpr float kFarthestEyeRadii = 1e4;
constexpr double kNoonWarmth = 1.5;
constexpr double kFinestGrainM = 0.01;
constexpr double kWaveCellsPerS = 0.1;

double smallest(const glm::dvec3& values) { return std::min({values.x, values.y, values.z}); }

const StoredSheet* findSheet(const HeavensSettings& settings, BodyId body, SheetKind kind) {
  return settings.atlas != nullptr ? settings.atlas->find(body, kind) : nullptr;
}

/// The radii of what rays meet: the ellipsoid, or the sphere round a figure. It sinks to stay a metre under the eye.
glm::dvec3 drawnRadiiM(const SeenBody& seen, const StoredSheet* figure) {
  const glm::dvec3 eyeM(seen.bodyFromCamera[3]);
  const glm::dvec3 radiiM = figure ? glm::dvec3(figure->sheet.outerM) : bodyOf(seen.id).ellipsoid.radiiM;
  const double eyeRadii =
      figure ? glm::length(eyeM) / figure->sheet.figure.radiusM(eyeM + 1e-9) : glm::length(eyeM / radiiM);
  return radiiM * std::clamp(eyeRadii - 1 / radiiM.x, 1e-6, 1.0);
}

void setPlace(const SeenBody& seen, const glm::dvec3& radiiM, bool isFigure, wgsl::Body& body) {
  const double scale = compression(glm::length(seen.centreM), radiiM.x);
  const glm::dvec3 eye = glm::dvec3(seen.bodyFromCamera[3]) / radiiM;
  const double distance = std::max(glm::length(eye), isFigure ? 0 : 1 + 1e-9);
  body.bodyFromView = padded(glm::dmat3(seen.bodyFromCamera));
  body.centre = seen.centreM * scale;
  body.trueScale = single(1 / scale);
  body.perRadii = 1.0 / (radiiM * scale);
  body.reach = single(seen.reachM * scale);
  body.axes = radiiM / radiiM.x;
  body.radiusM = single(radiiM.x);
  body.eyeInSphere = eye;
  body.eyePower = single(distance * distance - 1);
  body.eyeHeightM = single((distance - 1) * radiiM.x);
  body.mapAxes = seen.id == kEarth ? radiiM.x / radiiM : radiiM / radiiM.x;
  body.flags = (distance > 2 ? wgsl::IS_FAR : 0) | (seen.tier == Tier::Point ? wgsl::IS_POINT : 0);
}

void setLight(const SeenBody& seen, wgsl::Body& body) {
  const Body& facts = bodyOf(seen.id);
  const double sunRadiusM = bodyOf(starOf(seen.id)).ellipsoid.radiiM.x;
  if (isStar(seen.id)) {
    body.flags |= wgsl::IS_SUN;
    body.albedo = starlightLux(seen.id, sunRadiusM) / kPi;
    return;
  }
  const double sunDistanceM = glm::length(seen.toSunM);
  const glm::dvec3 toSun = seen.toSunM / sunDistanceM;
  body.toSun = toSun;
  body.sunLux = starlightLux(seen.id, sunDistanceM);
  body.sunRadiusRad = single(sunRadiusM / sunDistanceM);
  body.perSunDistance = single(body.radiusM / sunDistanceM);
  body.toShine = seen.toShine;
  body.shineLux = seen.shineLux;
  body.albedo = surfaceAlbedo(facts);
  if (facts.nature.liquid == Liquid::Magma) {
    // As hot as the ground under the star.
    body.seaGlow = luminosityOf(kNoonWarmth * facts.nature.temperatureK, 1) * sunlightLux(1) / kPi;
  }
  body.lunarWeight = single(facts.lunarWeight);
  body.fadesPerRad = {kLunarFadePerRad, phaseFadePerRad(facts)};
  for (const Shadow& shadow : seen.shadows) {
    const glm::dvec3 radiiM = bodyOf(shadow.caster).ellipsoid.radiiM;
    const double wideM = std::sqrt(radiiM.x * radiiM.y);
    const double flatness = 1 - std::min(std::pow(radiiM.z / wideM, 2), 1.0);
    const glm::dvec3 pole = shadow.pole - toSun * glm::dot(shadow.pole, toSun);
    const bool isCopper = shadow.caster == kEarth && seen.id != kEarth;
    body.shadows[body.shadowCount] = glm::dvec4(shadow.centreM, wideM) / double{body.radiusM};
    body.shadowShapes[body.shadowCount++] =
        glm::dvec4(pole * std::sqrt(flatness / (1 - flatness * glm::dot(pole, pole))), isCopper ? 1 : 0);
  }
}

void setSheets(const SeenBody& seen, const HeavensSettings& settings, wgsl::Body& body) {
  const auto find = [&](SheetKind kind) { return findSheet(settings, seen.id, kind); };
  const auto weight = [&](SheetKind kind) { return single(sheetWeight(seen, kind)); };
  body.maps = glm::uvec4(wgsl::NO_SHEET);
  body.figure = body.rings = wgsl::NO_SHEET;
  body.mapWeight = weight(SheetKind::Color);
  if (const StoredSheet* color = find(SheetKind::Color)) {
    body.maps.x = color->address;
    body.mapScale = color->sheet.scale * (seen.id == kEarth || isWhollyInvented(seen.id) ? glm::vec3(1) : body.albedo);
  }
  if (const StoredSheet* figure = find(SheetKind::Figure)) {
    body.maps.y = figure->address;
    body.reliefScale = 1;
    body.perPlainRadii = figure->sheet.outerM / bodyOf(seen.id).ellipsoid.radiiM;
    body.figure = figure->address + figure->sheet.figureAddress;
    body.figureSize = {figure->sheet.figure.columns, figure->sheet.figure.rows - 1};
  } else if (const StoredSheet* relief = find(SheetKind::Relief)) {
    body.maps.y = relief->address;
    body.reliefScale = relief->sheet.scale.x * single(settings.reliefGain);
  }
  if (const StoredSheet* clouds = find(SheetKind::Clouds)) {
    body.maps.z = clouds->address;
    body.cloudWeight = weight(SheetKind::Clouds);
  }
  if (const StoredSheet* lights = find(SheetKind::Lights)) {
    body.maps.w = lights->address;
    body.lightsScale = lights->sheet.scale * weight(SheetKind::Lights);
  }
  if (const StoredSheet* rings = find(SheetKind::Rings)) {
    body.rings = rings->address;
    body.ringRadii = glm::dvec2(rings->sheet.innerM, rings->sheet.outerM) / double{body.radiusM};
  }
}

// Always the same, since where a table lies decides how its filtering rounds.
std::uint32_t airSlotOf(BodyId body) {
  std::uint32_t before = 0;
  for (BodyId other = starOf(body); other < body; ++other) before += airOf(other) != nullptr ? 1 : 0;
  return before % wgsl::MAX_AIRS;
}

// Whether a small body could cover a pixel's centre, and so have a depth there.
bool nearsPixel(const SeenBody& seen, const wgsl::Camera& camera) {
  const glm::dvec3 ray = seen.centreM / seen.centreM.z;
  const glm::dvec2 atPx = glm::dvec2(ray) * double{camera.focalPx} + glm::dvec2(camera.centrePx);
  return seen.centreM.z > 0 && glm::distance(atPx, glm::round(atPx)) < seen.reachPx * glm::dot(ray, ray) + 1e-3;
}

void setHorizon(const SeenBody& seen, const glm::dvec3& radiiM, const StoredSheet* figure, wgsl::Heavens& heavens,
                wgsl::Camera& camera) {
  // The flat triangles of coarse tiles cut further under the ground.
  const double coarseness = 0.01 * (glm::length(glm::dvec3(seen.bodyFromCamera[3]) / radiiM) - 1);
  const double burial = figure
                            ? 0.9 * figure->sheet.innerM / figure->sheet.outerM
                            : std::max(1 - (seen.id == kEarth ? kEarthBurialM : kBurialM) / radiiM.x - coarseness, 0.9);
  heavens.sinkM = single(bodyOf(seen.id).ellipsoid.radiiM.x - radiiM.x);
  heavens.burialPower = single(1 - burial * burial);
  // The largest sphere inside what buries a model, less a margin for floats.
  const double distanceM = glm::length(seen.centreM);
  const double sine = smallest(radiiM) * (burial - 1e-4) / distanceM;
  if (sine >= 1) return;
  camera.downInView = seen.centreM / distanceM;
  camera.horizonM = single(distanceM * (1 - sine * sine));
  camera.horizonSinCos = {sine, std::sqrt(1 - sine * sine)};
}

void setGrain(const Heavens& seen, wgsl::Heavens& heavens) {
  static_assert(std::size(wgsl::Heavens().grain) == wgsl::GRAIN_OCTAVES);
  const SeenBody& body = seen.bodies[0];
  const glm::dvec3 eyeM(body.bodyFromCamera[3]);
  for (std::uint32_t octave = 0; octave < wgsl::GRAIN_OCTAVES; ++octave) {
    const double cellM = kFinestGrainM * std::pow(3.0, wgsl::GRAIN_OCTAVES - 1 - octave);
    // Each is turned its own way, so that the lattices' planes do not line up.
    const glm::dmat3 rows = glm::mat3_cast(glm::dquat(glm::dvec3(0.9, 1.7, 2.3) * (octave + 1.0))) / cellM;
    const glm::dvec3 eye = glm::mod(eyeM * rows, double{wgsl::GRAIN_PERIOD});
    for (int row = 0; row < 3; ++row) heavens.grain[octave][row] = glm::dvec4(rows[row], eye[row]);
  }
  if (body.id == kEarth) {
    heavens.hasSea = 1;
    heavens.seaLevelM = single(seaLevelM(kEarth, placeDegOf(eyeM / kWgs84.radiiM / kWgs84.radiiM)));
  }
  // It turns back now and then, since it has to stay small.
  heavens.waveDrift = single(kWaveCellsPerS * std::abs(std::remainder(seen.instant.utcS, 1000)));
}

}  // namespace

wgsl::Air airLayout(const Air& air, double radiusM, std::uint32_t slot) {
  return {padded({air.molecules / air.scaleHeightsM.x, air.aerosol / air.scaleHeightsM.y,
                  air.absorber / air.absorberBandM.y}),
          air.aerosolAlbedo,
          single(air.topM),
          air.asymmetry,
          single(radiusM),
          air.aureole,
          slot,
          air.groundAlbedo,
          glm::dvec4(air.scaleHeightsM, air.absorberBandM),
          air.nightglow};
}

void HeavensLayout::fill(const FrameDescription& frame, const HeavensSettings& settings, wgsl::Camera& camera) {
  heavens = {};
  camera.horizonM = std::numeric_limits<float>::max();
  if (!frame.heavens) return;
  heavens.icrfFromView = padded(frame.heavens->icrfFromCamera);
  heavens.galacticFromView = padded(galacticFromIcrf() * frame.heavens->icrfFromCamera);
  heavens.eyePc = frame.heavens->eyeFromStarM / kMetresPerParsec;
  heavens.years = single(yearsOfMotion(frame.heavens->instant));
  setGrain(*frame.heavens, heavens);
  heavens.milkyWay = wgsl::NO_SHEET;
  if (const StoredSheet* milkyWay = findSheet(settings, kSun, SheetKind::MilkyWay)) {
    heavens.milkyWay = milkyWay->address;
    heavens.milkyWayScale = milkyWay->sheet.scale;
  }

  std::array<bool, wgsl::MAX_AIRS> isSlotTaken{};
  for (std::uint32_t index = 0; index < frame.heavens->bodies.size(); ++index) {
    const SeenBody& seen = frame.heavens->bodies[index];
    wgsl::Body& body = bodies[index] = {};
    const StoredSheet* figure = findSheet(settings, seen.id, SheetKind::Figure);
    const glm::dvec3 radiiM = drawnRadiiM(seen, figure);
    setPlace(seen, radiiM, figure != nullptr, body);
    setLight(seen, body);
    setSheets(seen, settings, body);
    if (index == 0) setHorizon(seen, radiiM, figure, heavens, camera);

    const std::uint32_t bit = 1U << index;
    const Weather& weather = frame.heavens->weather;
    body.moreCloud = single(std::max(weather.mapCoverage - kMappedCoverage, 0.0) / (1 - kMappedCoverage));
    body.cloudWeight *= single(std::min(weather.mapCoverage / kMappedCoverage, 1.0));
    const Air* air = index == 0 ? weather.airAround(seen.id) : airOf(seen.id);
    // Where a system has more airs than there are slots, the nearer body keeps its own.
    if (air != nullptr && !std::exchange(isSlotTaken[airSlotOf(seen.id)], true)) {
      body.air = airLayout(*air, bodyOf(seen.id).ellipsoid.radiiM.x, airSlotOf(seen.id));
      body.skyHeightM = std::clamp(body.eyeHeightM, kLowestEyeM, kFarthestEyeRadii * body.air.radiusM);
      airs.at(body.air.slot) = *air;
      heavens.airs |= bit;
    }
    heavens.all |= bit;
    if (seen.tier != Tier::Sphere) heavens.small |= bit;
    if (index > 0 || !frame.heavens->ground) heavens.analytic |= bit;
    if (seen.tier == Tier::Sphere || nearsPixel(seen, camera)) heavens.solids |= bit & heavens.analytic;
    if ((heavens.airs & bit) != 0 || body.rings != wgsl::NO_SHEET || isStar(seen.id)) heavens.veils |= bit;
  }
}

}  // namespace farside
