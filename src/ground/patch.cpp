#include "ground/patch.h"

#include <algorithm>
#include <cmath>
#include <glm/gtc/color_space.hpp>
#include <ranges>

#include "ground/invention.h"

namespace farside {
namespace {

/// Cells are split until a sample of the data spans this many, which shows its curves.
constexpr double kCellsPerSample = 3;
/// How far a flat cell may cut under the curve of the body or of its heights. A patch may also be split for a
/// neighbour's sake, and the ground under a standing camera must not move when it is.
constexpr double kSagM = 0.05;
constexpr double kEarthSagM = 3 * kSagM;
constexpr float kOpenWaterM = 40;
/// The radius of the usual curve of mountains, in samples of their data.
constexpr double kCurveSamples = 30;

double radiusOf(const Terrain& terrain) { return bodyOf(terrain.body()).ellipsoid.radiiM.x; }
double texelM(const Terrain& terrain, PatchKey key) {
  return key.cellM(radiusOf(terrain)) * kPatchCells / kPatchTexels;
}

/// As the triangles do, which share each cell's first and last corners.
template <class Corner>
double acrossCell(glm::dvec2 share, const Corner& at) {
  const double between = share.x > share.y ? at(1, 0) : at(0, 1);
  return at(0, 0) + (between - at(0, 0)) * std::max(share.x, share.y) +
         (at(1, 1) - between) * std::min(share.x, share.y);
}

glm::ivec2 cellUnder(const glm::dvec2& cells) { return glm::clamp(glm::ivec2(cells), 0, kPatchCells - 1); }

bool hasFinerDetail(const Terrain& terrain, PatchKey key, Survey& survey) {
  const double cellM = key.cellM(radiusOf(terrain));
  const auto sags = [&](double radiusM) { return cellM * cellM > 8 * kSagM * radiusM; };
  if (key.level == kDeepestLevel) return false;
  if (sags(radiusOf(terrain))) return true;
  const double spacingM = terrain.heightSpacingM(survey);
  return cellM * kCellsPerSample > spacingM || sags(kCurveSamples * spacingM) ||
         texelM(terrain, key) > terrain.colorSpacingM(survey);
}

/// A square of a patch's vertices, as they have been measured.
struct Square {
  Square(const Terrain& terrain, PatchKey key, glm::ivec2 first, int side, const std::atomic<bool>* isCancelled)
      : survey{.columns = static_cast<std::uint32_t>(side),
               .box = key.box(),
               .spacingM = key.cellM(radiusOf(terrain)),
               .isCancelled = isCancelled},
        samples(static_cast<std::size_t>(side) * side) {
    const glm::ivec3 corner = key.vertex(first.x, first.y);
    const glm::ivec3 across = key.alongX() * key.cellSide();
    directions.reserve(samples.size());
    for (int row = 0; row < side; ++row) {
      const glm::ivec3 start = corner + key.alongY() * (row * key.cellSide());
      for (int column = 0; column < side; ++column) directions.emplace_back(start + across * column);
    }
    if (!terrain.hasHeights()) return;
    std::vector<glm::dvec2> placesDeg(samples.size());
    std::ranges::transform(directions, placesDeg.begin(), placeDegOf);
    survey.placesDeg = placesDeg;
    terrain.sampleHeights(survey, samples);
    survey.placesDeg = {};
  }

  Plot plot() { return {directions, samples, &survey}; }

  Survey survey;
  std::vector<glm::dvec3> directions;
  std::vector<GroundSample> samples;
};

/// Under open water there is nothing more to see, and the Earth's plains are as good as flat.
bool hasFinerInvention(const Terrain& terrain, const Patch& patch) {
  const Invention* invention = terrain.invention();
  if (invention == nullptr || patch.key.level >= invention->finestLevel()) return false;
  if (std::ranges::min(patch.samples, {}, &GroundSample::waterDepthM).waterDepthM > kOpenWaterM) return false;
  const auto isInvented = [&](int corner) {
    return invention->largestM(patch.key.vertex(corner % 2 * kPatchCells, corner / 2 * kPatchCells)) > 0;
  };
  if (terrain.body() != kEarth) return std::ranges::any_of(std::array{0, 1, 2, 3}, isInvented);
  const double cellM = patch.key.cellM(radiusOf(terrain));
  return std::ranges::any_of(patch.covers, [&](glm::uvec2 cover) { return roughnessOf(cover) * cellM > kEarthSagM; });
}

// So that filtering does not bleed the colour of clear texels.
PackedModel packPicture(Image picture) {
  if (picture.rgba.empty()) return {};
  for (std::size_t i = 0; i < picture.rgba.size(); i += 4) {
    std::uint8_t* texel = &picture.rgba[i];
    if (texel[3] == 255) continue;
    const glm::vec3 linear =
        texel[3] == 0 ? glm::vec3(0) : glm::convertSRGBToLinear(glm::vec3(texel[0], texel[1], texel[2]) / 255.0F);
    const glm::vec3 code =
        texel[3] == 0 ? linear : glm::convertLinearToSRGB(linear * (texel[3] / 255.0F)) * 255.0F + 0.5F;
    for (int channel = 0; channel < 3; ++channel) texel[channel] = static_cast<std::uint8_t>(code[channel]);
  }
  return packMap(picture, true, Wrap::Clamp);
}

void paint(const Terrain& terrain, Survey& survey, Patch& patch) {
  const glm::dvec3 corner(patch.key.vertex(0, 0));
  const double step = static_cast<double>(patch.key.cellSide()) * kPatchCells / (kPatchTexels - 1);
  const glm::dmat2x3 steps(glm::dvec3(patch.key.alongX()) * step, glm::dvec3(patch.key.alongY()) * step);
  // In degrees, that is a fiftieth of a texel.
  const std::vector<glm::dvec2> placesDeg = mapGrid(kPatchTexels, kPatchTexels, step / kCubeHalf, [&](std::uint32_t i) {
    return placeDegOf(corner + steps * glm::dvec2(glm::uvec2(i % kPatchTexels, i / kPatchTexels)));
  });
  survey.placesDeg = placesDeg;
  survey.columns = kPatchTexels;
  survey.spacingM = texelM(terrain, patch.key);
  patch.pictures = {packPicture(terrain.sampleColors(survey, false)), packPicture(terrain.sampleColors(survey, true))};
  survey.placesDeg = {};
}

void findRanges(Patch& patch) {
  constexpr std::uint32_t kHalf = kPatchCells / 2;
  for (std::uint32_t quarter = 0; quarter < 4; ++quarter) {
    glm::vec2& rangeM = patch.lineage.rangesM[quarter] = {INFINITY, -INFINITY};
    const GroundSample* row = &patch.samples[(1 + quarter / 2 * kHalf) * kPatchSide + 1 + quarter % 2 * kHalf];
    for (std::uint32_t y = 0; y <= kHalf; ++y, row += kPatchSide) {
      for (const GroundSample& sample : std::span(row, kHalf + 1)) {
        rangeM = {std::min(rangeM.x, sample.surfaceM), std::max(rangeM.y, sample.surfaceM)};
      }
    }
  }
}

PatchBounds boundsOf(const Patch& patch, const Datum& datum, const Lineage* parent) {
  const PatchKey key = patch.key;
  glm::dvec2 rangeM = parent ? parent->rangesM[key.quarter()] : patch.lineage.rangesM[0];
  for (const glm::dvec2 quarterM : patch.lineage.rangesM)
    rangeM = {std::min(rangeM.x, quarterM.x), std::max(rangeM.y, quarterM.y)};
  // Finer data has sharper peaks. The second part also covers the bulge between the points below.
  const double cellM = key.cellM(datum.ellipsoid.radiiM.x);
  rangeM += glm::dvec2(-1, 1) * (0.1 * (rangeM.y - rangeM.x) + (patch.hasFinerDetail ? cellM : 0.2 * cellM));

  const glm::dvec3 up = glm::normalize(glm::dvec3(key.vertex(kPatchCells / 2, kPatchCells / 2)));
  const glm::dvec3 across = glm::normalize(glm::cross(glm::dvec3(key.alongY()), up));
  const glm::dmat3 axes(across, glm::cross(up, across), up);
  glm::dvec3 lowM{INFINITY};
  glm::dvec3 highM{-INFINITY};
  for (int i = 0; i < 50; ++i) {
    const glm::dvec3 direction(key.vertex(i % 5 * kPatchCells / 4, i / 5 % 5 * kPatchCells / 4));
    const glm::dvec3 pointM = groundPointM(datum, direction, rangeM[i / 25]) * axes;
    lowM = glm::min(lowM, pointM);
    highM = glm::max(highM, pointM);
  }
  const glm::dvec3 halfM = (highM - lowM) / 2.0 + glm::dvec3(cellM, cellM, 0);
  return {axes, (lowM + highM) / 2.0, halfM, rangeM.y};
}

}  // namespace

double Patch::surfaceM(const glm::dvec3& direction) const {
  const glm::dvec2 cells = key.cellsTo(direction);
  const glm::ivec2 cell = cellUnder(cells);
  return acrossCell(cells - glm::dvec2(cell), [&](int x, int y) -> double {
    return samples[(cell.y + y + 1) * kPatchSide + cell.x + x + 1].surfaceM;
  });
}

Patch makePatch(const Terrain& terrain, PatchKey key, const Lineage* parent, const std::atomic<bool>* isCancelled) {
  Square square(terrain, key, {-1, -1}, kPatchSide, isCancelled);
  Survey& survey = square.survey;
  Patch patch{key};
  if (const Invention* invention = terrain.invention()) patch.covers = invention->apply(std::array{square.plot()});
  patch.samples = std::move(square.samples);
  const double colorSpacingM = terrain.colorSpacingM(survey);
  patch.ownsPictures = parent == nullptr || !parent->hasAllColor;
  if (patch.ownsPictures && std::isfinite(colorSpacingM)) paint(terrain, survey, patch);
  patch.lineage.hasAllColor = !patch.ownsPictures || texelM(terrain, key) <= colorSpacingM;
  patch.hasFinerDetail = hasFinerDetail(terrain, key, survey) || hasFinerInvention(terrain, patch);
  findRanges(patch);
  patch.bounds = boundsOf(patch, datumOf(terrain.body()), parent);
  patch.missing = std::move(survey.missing);
  patch.credits = terrain.credits(survey.box);
  return patch;
}

std::vector<double> drawnHeightsM(const Terrain& terrain, std::span<const glm::dvec2> placesDeg,
                                  std::vector<Problem>& missing) {
  const Invention* invention = terrain.invention();
  std::vector<Square> squares;
  std::vector<glm::dvec2> shares;
  for (const glm::dvec2& placeDeg : placesDeg) {
    const glm::dvec3 direction = upAt(geodeticFromLocation({placeDeg.y, placeDeg.x}));
    const bool isInvented = invention != nullptr && invention->largestM(direction) > 0;
    PatchKey key = PatchKey::under(direction, isInvented ? invention->finestLevel() : 0);
    for (Survey survey{.box = key.box()}; hasFinerDetail(terrain, key, survey); survey.box = key.box()) {
      key = PatchKey::under(direction, key.level + 1);
    }
    const glm::dvec2 cells = key.cellsTo(direction);
    squares.emplace_back(terrain, key, cellUnder(cells), 2, nullptr);
    shares.push_back(cells - glm::dvec2(cellUnder(cells)));
  }
  if (invention != nullptr)
    invention->apply(squares | std::views::transform(&Square::plot) | std::ranges::to<std::vector>());
  std::vector<double> heightsM;
  for (const auto& [square, share] : std::views::zip(squares, shares)) {
    missing.append_range(square.survey.missing);
    heightsM.push_back(acrossCell(share, [&](int x, int y) -> double { return square.samples[2 * y + x].surfaceM; }));
  }
  return heightsM;
}

}  // namespace farside
