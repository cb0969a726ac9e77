#include "cosmos/star_field.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <unordered_map>

#include "cosmos/blackbody.h"
#include "cosmos/dice.h"
#include "cosmos/photometry.h"

namespace farside {
namespace {

constexpr double kSunK = 5772;
constexpr double kSunRadiusM = 6.957e8;
constexpr double kSunFromCentrePc = 8178;
constexpr double kStarsPerPc3 = 0.1;
constexpr double kDiscLengthPc = 2600;
constexpr double kDiscHeightPc = 300;
/// No star is seeded so near to the Sun that it would be known, or so bright that the catalogue would have it.
constexpr double kKnownPc = 2;
constexpr double kCataloguedLux = 4e-9;
/// About magnitude 7.5.
constexpr double kFaintestLux = 2.5e-9;
constexpr int kSkyCells = 12;

/// Classes M to B: the share of stars, and the least and greatest mass.
constexpr std::array<glm::dvec3, 6> kClasses{
    {{0.7645, 0.08, 0.45}, {0.121, 0.45, 0.8}, {0.076, 0.8, 1.04}, {0.03, 1.04, 1.4}, {0.006, 1.4, 2.1}, {1, 2.1, 16}}};

glm::ivec3 cellOf(const glm::dvec3& pointPc) {
  return glm::clamp(glm::round(galacticFromIcrf() * pointPc / kCellPc), -2.0 * kFarthestCell, 2.0 * kFarthestCell);
}

std::uint64_t codeOf(const glm::ivec3& cell) {
  const glm::vec<3, std::uint64_t> parts(cell + (1 << 20));
  return parts.x << 42 | parts.y << 21 | parts.z;
}

bool hasDistance(const Star& star) { return glm::length(star.positionPc) < kFarthestCell * kCellPc; }

std::span<const std::uint32_t> rowsIn(const glm::ivec3& cell) {
  static const auto kRows = [] {
    std::unordered_map<std::uint64_t, std::vector<std::uint32_t>> rows;
    for (std::uint32_t row = 0; row < allStars().size(); ++row) {
      if (hasDistance(allStars()[row])) rows[codeOf(cellOf(allStars()[row].positionPc))].push_back(row);
    }
    return rows;
  }();
  const auto found = kRows.find(codeOf(cell));
  return found == kRows.end() ? std::span<const std::uint32_t>() : found->second;
}

/// Planck's law at the wavelengths of sRGB's primaries, as a multiple of the Sun's.
glm::dvec3 radianceOf(double temperatureK) {
  constexpr glm::dvec3 kPhotonsK{23'587, 26'160, 31'278};
  return (glm::exp(kPhotonsK / kSunK) - 1.0) / (glm::exp(kPhotonsK / temperatureK) - 1.0);
}

double sunlightLuxAt(const glm::dvec3& offsetPc) { return sunlightLux(glm::length(offsetPc) * kMetresPerParsec); }

FieldStar realStar(StarKey key, std::uint32_t row) {
  const Star& star = allStars()[row];
  // The catalogue has a colour, where the temperature is wanted.
  glm::dvec2 rangeK(2400, 30'000);
  for (int halving = 0; halving < 10; ++halving) {
    const double middleK = std::sqrt(rangeK.x * rangeK.y);
    const glm::vec3 color = blackbodyColor(middleK);
    rangeK[color.b / color.r < star.illuminanceLux.b / star.illuminanceLux.r ? 0 : 1] = middleK;
  }
  const double suns = luminanceOf(star.illuminanceLux) / sunlightLuxAt(star.positionPc);
  return {key, star, rangeK.x, kSunRadiusM * std::sqrt(suns / radianceOf(rangeK.x).g), row};
}

/// Its key is left to fill in.
FieldStar seededStar(Dice& dice, const glm::ivec3& cell) {
  const glm::dvec3 within{dice.between(-0.5, 0.5), dice.between(-0.5, 0.5), dice.between(-0.5, 0.5)};
  double draw = dice.between(0, 1);
  const glm::dvec3 itsClass = *std::ranges::find_if(kClasses, [&](const glm::dvec3& it) { return (draw -= it.x) < 0; });
  const double mass = dice.scaled(itsClass.y, itsClass.z);
  const double power = mass < 0.43 ? 0.23 * std::pow(mass, 2.3) : std::pow(mass, mass < 2 ? 4 : 3.6);
  const double radius = std::pow(mass, mass < 1 ? 0.9 : 0.7);
  FieldStar made{.temperatureK = kSunK * std::pow(power / (radius * radius), 0.25), .radiusM = radius * kSunRadiusM};
  made.star.positionPc = (glm::dvec3(cell) + within) * kCellPc * galacticFromIcrf();
  made.star.illuminanceLux = luminosityOf(made.temperatureK, made.radiusM) * sunlightLuxAt(made.star.positionPc);
  return made;
}

void addSeededStars(std::uint32_t galaxy, const glm::ivec3& cell, std::vector<FieldStar>& stars) {
  if (glm::any(glm::greaterThan(glm::abs(cell), glm::ivec3(kFarthestCell)))) return;
  const glm::dvec3 fromCentrePc = glm::dvec3(cell) * kCellPc - glm::dvec3(kSunFromCentrePc, 0, 0);
  const double density = std::exp((kSunFromCentrePc - std::hypot(fromCentrePc.x, fromCentrePc.y)) / kDiscLengthPc -
                                  std::abs(fromCentrePc.z) / kDiscHeightPc);
  Dice dice(hashCombine(galaxy, codeOf(cell)));
  const auto count = static_cast<int>(kStarsPerPc3 * std::pow(kCellPc, 3) * density + dice.between(0, 1));
  auto number = static_cast<std::uint32_t>(rowsIn(cell).size());
  for (int i = 0; i < count; ++i) {
    FieldStar made = seededStar(dice, cell);
    if (glm::length(made.star.positionPc) < kKnownPc || made.star.illuminanceLux.g > kCataloguedLux) continue;
    made.key = {galaxy, cell, number++};
    stars.push_back(made);
  }
}

template <class Visit>
void visitCells(const glm::dvec3& pointPc, int cells, const Visit& visit) {
  const glm::ivec3 first = cellOf(pointPc) - cells;
  const int side = 2 * cells + 1;
  for (int i = 0; i < side * side * side; ++i) visit(first + glm::ivec3(i, i / side, i / side / side) % side);
}

}  // namespace

std::vector<FieldStar> starsOfCell(std::uint32_t galaxy, const glm::ivec3& cell) {
  std::vector<FieldStar> stars;
  for (const std::uint32_t row : rowsIn(cell)) {
    stars.push_back(realStar({galaxy, cell, static_cast<std::uint32_t>(stars.size())}, row));
  }
  addSeededStars(galaxy, cell, stars);
  return stars;
}

std::vector<FieldStar> starsAround(std::uint32_t galaxy, const glm::dvec3& pointPc, int cells) {
  std::vector<FieldStar> stars;
  visitCells(pointPc, cells, [&](const glm::ivec3& cell) { stars.append_range(starsOfCell(galaxy, cell)); });
  return stars;
}

std::optional<StarKey> keyOfRow(std::uint32_t galaxy, std::uint32_t row) {
  if (!hasDistance(allStars()[row])) return std::nullopt;
  const glm::ivec3 cell = cellOf(allStars()[row].positionPc);
  return StarKey{galaxy, cell, static_cast<std::uint32_t>(std::ranges::find(rowsIn(cell), row) - rowsIn(cell).begin())};
}

glm::dvec3 luminosityOf(double temperatureK, double radiusM) {
  return radianceOf(temperatureK) * std::pow(radiusM / kSunRadiusM, 2);
}

double powerOf(const FieldStar& star) {
  return std::pow(star.radiusM / kSunRadiusM, 2) * std::pow(star.temperatureK / kSunK, 4);
}

double massOf(const FieldStar& star) {
  const double power = powerOf(star);
  return power < 0.033 ? std::pow(power / 0.23, 1 / 2.3) : std::pow(power, 0.25);
}

std::vector<Star> skyAround(std::uint32_t galaxy, const Star& home) {
  std::vector<Star> sky;
  const auto add = [&](const Star& star, const glm::dvec3& luxAtOnePc) {
    const glm::vec3 offsetPc = star.positionPc - home.positionPc;
    const glm::dvec3 lux = luxAtOnePc / double{glm::dot(offsetPc, offsetPc)};
    // The camera may be half way to a near one.
    if (offsetPc == glm::vec3(0) || (lux.g < kFaintestLux && glm::length(offsetPc) > 2 * kCellPc)) return;
    sky.push_back({offsetPc, star.velocityPcPerYear - home.velocityPcPerYear, lux});
  };
  const auto addSeenFromSun = [&](const Star& star) {
    add(star, star.illuminanceLux * glm::dot(star.positionPc, star.positionPc));
  };
  add({}, glm::dvec3(sunlightLux(kMetresPerParsec)));
  std::ranges::for_each(allStars(), addSeenFromSun);
  std::vector<FieldStar> seeded;
  visitCells(home.positionPc, kSkyCells, [&](const glm::ivec3& cell) {
    seeded.clear();
    addSeededStars(galaxy, cell, seeded);
    std::ranges::for_each(seeded, addSeenFromSun, &FieldStar::star);
  });
  return sky;
}

}  // namespace farside
