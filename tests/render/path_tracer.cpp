#include "render/path_tracer.h"

#include <algorithm>
#include <cmath>

#include "core/units.h"

namespace farside::test {
namespace {

constexpr int kSide = 192;

double horizonCos(double radiusM, double distanceM) {
  return -std::sqrt(std::max(1 - radiusM * radiusM / (distanceM * distanceM), 0.0));
}

double rayleigh(double cosine) { return 3 * (1 + cosine * cosine) / (16 * kPi); }

glm::dvec3 henyeyGreenstein(const glm::dvec3& g, double cosine) {
  const glm::dvec3 base = 1.0 + g * g - 2.0 * g * cosine;
  return (1.0 - g * g) / (4 * kPi * base * glm::sqrt(base));
}

glm::dvec3 turned(const glm::dvec3& axis, double cosine, Random& random) {
  const glm::dvec3 side = glm::normalize(glm::cross(axis, glm::dvec3(0.3, 0.9, 0.1)));
  const double roundRad = random.between(0, 2 * kPi);
  return axis * cosine + (side * std::cos(roundRad) + glm::cross(axis, side) * std::sin(roundRad)) *
                             std::sqrt(std::max(1 - cosine * cosine, 0.0));
}

double sumOf(const glm::dvec3& color) { return color.r + color.g + color.b; }

}  // namespace

PathTracer::PathTracer(const Air& air, double radiusM) : air_(air), radiusM_(radiusM) {
  std::vector<Step> steps;
  for (int i = 0; i < kSide * kSide; ++i) {
    const glm::dvec2 at = glm::dvec2(glm::ivec2(i % kSide, i / kSide)) / (kSide - 1.0);
    const glm::dvec3 pointM(0, 0, radiusM + 0.01 + at.y * at.y * air.topM);
    const double cosine = std::lerp(horizonCos(radiusM, pointM.z) + 1e-7, 1, at.x * at.x);
    stepsAlong(pointM, {std::sqrt(1 - cosine * cosine), 0, cosine}, 48, steps);
    glm::dvec3& depth = depths_.emplace_back(0);
    for (const Step& step : steps) depth += mediumAt(step.pointM).extinction * step.lengthM;
  }
}

PathTracer::Medium PathTracer::mediumAt(const glm::dvec3& pointM) const {
  const double heightM = glm::length(pointM) - radiusM_;
  const glm::dvec2 perM = glm::exp(-heightM / air_.scaleHeightsM) / air_.scaleHeightsM;
  const double band = std::max(1 - std::abs(heightM - air_.absorberBandM.x) / air_.absorberBandM.y, 0.0);
  return {air_.molecules * perM.x, air_.aerosol * air_.aerosolAlbedo * perM.y,
          air_.molecules * perM.x + air_.aerosol * perM.y + air_.absorber * (band / air_.absorberBandM.y)};
}

bool PathTracer::stepsAlong(const glm::dvec3& startM, const glm::dvec3& ray, int count,
                            std::vector<Step>& steps) const {
  const double nearestM = -glm::dot(startM, ray);
  const auto halfChordM = [&](double radiusM) {
    return std::sqrt(std::max(radiusM * radiusM - glm::dot(startM, startM) + nearestM * nearestM, 0.0));
  };
  const bool hitsGround = nearestM > 0 && halfChordM(radiusM_) > 0;
  const double firstM = std::max(nearestM - halfChordM(radiusM_ + air_.topM), 0.0);
  const double lastM =
      std::max(hitsGround ? nearestM - halfChordM(radiusM_) : nearestM + halfChordM(radiusM_ + air_.topM), firstM);
  const double lowestM = std::clamp(nearestM, firstM, lastM);
  const auto placeM = [&](int i) {
    const double root = std::lerp(-std::sqrt(lowestM - firstM), std::sqrt(lastM - lowestM), 1.0 * i / count);
    return lowestM + root * std::abs(root);
  };
  steps.clear();
  for (int i = 0; i < count; ++i)
    steps.push_back({startM + ray * (0.5 * (placeM(i) + placeM(i + 1))), placeM(i + 1) - placeM(i)});
  return hitsGround;
}

glm::dvec3 PathTracer::sunlightAt(const glm::dvec3& pointM, const glm::dvec3& toSun) const {
  const double distanceM = glm::length(pointM);
  const double horizon = horizonCos(radiusM_, distanceM);
  const double over = (glm::dot(pointM, toSun) / distanceM - horizon) / (1 - horizon);
  if (over <= 0) return glm::dvec3(0);
  const glm::dvec2 at =
      glm::sqrt(glm::clamp(glm::dvec2(over, (distanceM - radiusM_) / air_.topM), 0.0, 0.9999)) * (kSide - 1.0);
  const glm::dvec3* corner = &depths_[static_cast<int>(at.y) * kSide + static_cast<int>(at.x)];
  const glm::dvec2 part = glm::fract(at);
  return glm::exp(
      -glm::mix(glm::mix(corner[0], corner[1], part.x), glm::mix(corner[kSide], corner[kSide + 1], part.x), part.y));
}

// Each leg adds up the sunlight along all of its length, and then one point of it is drawn to go on from.
glm::dvec3 PathTracer::follow(glm::dvec3 pointM, glm::dvec3 ray, const glm::dvec3& toSun, Random& random) const {
  glm::dvec3 sum(0);
  glm::dvec3 carried(1);
  std::vector<Step> steps;
  for (int leg = 0; sumOf(carried) > 0; ++leg) {
    const bool hitsGround = stepsAlong(pointM, ray, leg == 0 ? 96 : 40, steps);
    const double cosSun = glm::dot(ray, toSun);
    Medium chosen{};
    double chances = 0;
    const auto offer = [&](const glm::dvec3& atM, const Medium& scattered) {
      chances += sumOf(scattered.molecules + scattered.aerosol + scattered.extinction);
      if (random.between(0, chances) > sumOf(scattered.molecules + scattered.aerosol + scattered.extinction)) return;
      chosen = scattered;
      pointM = atM;
    };
    for (const Step& step : steps) {
      const Medium medium = mediumAt(step.pointM);
      const glm::dvec3 through = glm::exp(-medium.extinction * step.lengthM);
      const glm::dvec3 weight = carried * (1.0 - through) / medium.extinction;
      sum += weight * sunlightAt(step.pointM, toSun) *
             (medium.molecules * rayleigh(cosSun) + medium.aerosol * henyeyGreenstein(air_.asymmetry, cosSun));
      offer(step.pointM + ray * (step.lengthM * random.between(-0.5, 0.5)),
            {weight * medium.molecules, weight * medium.aerosol, {}});
      carried *= through;
    }
    const glm::dvec3 up = glm::normalize(steps.back().pointM + ray * (0.5 * steps.back().lengthM));
    if (hitsGround) {
      sum += carried * air_.groundAlbedo * sunlightAt(up * (radiusM_ + 0.01), toSun) * (glm::dot(up, toSun) / kPi);
      // The third member stands for the ground here.
      offer(up * (radiusM_ + 0.01), {{}, {}, carried * air_.groundAlbedo});
    }
    const double survival = std::min(chances * 10, 1.0);
    if (random.between(0, 1) >= survival) break;
    const double gain = chances / (survival * sumOf(chosen.molecules + chosen.aerosol + chosen.extinction));
    if (sumOf(chosen.extinction) > 0) {
      ray = turned(up, std::sqrt(random.between(0, 1)), random);
      carried = chosen.extinction * gain;
      continue;
    }
    // Drawn evenly or by the aerosol's lobe, and weighted by the true mixture.
    const double g = air_.asymmetry.g;
    const double lobeShare = 0.9 * sumOf(chosen.aerosol) / sumOf(chosen.molecules + chosen.aerosol);
    double cosine = random.between(-1, 1);
    if (random.between(0, 1) < lobeShare) cosine = (1 + g * g - std::pow((1 - g * g) / (1 + g * cosine), 2)) / (2 * g);
    const glm::dvec3 lobe = henyeyGreenstein(air_.asymmetry, cosine);
    carried = (chosen.molecules * rayleigh(cosine) + chosen.aerosol * lobe) *
              (gain / std::lerp(1 / (4 * kPi), lobe.g, lobeShare));
    ray = turned(ray, cosine, random);
  }
  return sum;
}

glm::dvec3 PathTracer::radiance(double heightM, const glm::dvec3& ray, const glm::dvec3& toSun, int paths) const {
  Random random(1);
  glm::dvec3 sum(0);
  for (int path = 0; path < paths; ++path) sum += follow({0, 0, radiusM_ + heightM}, ray, toSun, random);
  return sum / static_cast<double>(paths);
}

}  // namespace farside::test
