#include "render/sheets.h"

#include <algorithm>
#include <cmath>
#include <glm/gtc/color_space.hpp>

#include "core/units.h"
#include "cosmos/air.h"
#include "cosmos/rings.h"
#include "formats/packed_layout.wgsl.h"
#include "ground/bake.h"
#include "ground/recipe.h"
#include "render/heavens_layout.wgsl.h"

namespace farside {
namespace {

/// A band this much thinner than the thickest would be lost in the rounding of the running sums.
constexpr float kFaintestBand = 1e-4F;

/// From above this, the map of colour has the last word on the ground.
constexpr double kTownsHeightM = 1e6;

/// A bake has about a texel for each pixel across the body.
constexpr std::array<std::uint32_t, 3> kBakedWidths{128, 512, 2048};

void fillRow(PackedModel& packed) {
  packed.cells.resize(divideUp<std::size_t>(packed.cells.size(), wgsl::ROW_CELLS) * wgsl::ROW_CELLS);
}

Sheet mapSheet(const MapImage& map, bool isSrgb) {
  return {packMap(map.image, isSrgb, Wrap::Repeat), map.scale, map.image.width};
}

Sheet lightsSheet(const MapImage& map) {
  Sheet sheet = mapSheet(map, true);
  sheet.greens.resize(map.image.rgba.size() / 4);
  for (std::size_t i = 0; i < sheet.greens.size(); ++i) sheet.greens[i] = map.image.rgba[4 * i + 1];
  return sheet;
}

Image reliefOf(const Figure& figure) {
  Image relief{2 * figure.columns, 2 * (figure.rows - 1)};
  const double stepRad = 0.5 * kPi / (figure.rows - 1);
  for (std::uint32_t y = 0; y < relief.height; ++y) {
    for (std::uint32_t x = 0; x < relief.width; ++x) {
      const glm::dmat3 axes =
          enuAxesAt({kPi * (0.5 - (y + 0.5) / relief.height), kPi * (2 * (x + 0.5) / relief.width - 1)});
      const auto slope = [&](int axis) {
        return std::log(figure.radiusM(axes[2] + axes[axis] * stepRad) /
                        figure.radiusM(axes[2] - axes[axis] * stepRad)) /
               (2 * stepRad);
      };
      const glm::dvec3 bytes = glm::normalize(glm::dvec3(-slope(0), -slope(1), 1)) * 127.5 + 128.0;
      relief.rgba.insert(relief.rgba.end(),
                         {static_cast<std::uint8_t>(bytes.x), static_cast<std::uint8_t>(bytes.y), 0, 255});
    }
  }
  return relief;
}

Sheet figureSheet(BodyId body) {
  Sheet sheet{.figure = figureOf(body)};
  const Figure& figure = sheet.figure;
  sheet.packed = packMap(reliefOf(figure), false, Wrap::Repeat);
  sheet.figureAddress = static_cast<std::uint32_t>(sheet.packed.cells.size());
  const glm::dvec3 plainM = bodyOf(body).ellipsoid.radiiM;
  sheet.innerM = std::ranges::min(figure.radiiM);
  sheet.outerM = std::max({double{std::ranges::max(figure.radiiM)}, plainM.x, plainM.y, plainM.z}) * 1.002;
  for (std::uint32_t row = 0; row + 1 < figure.rows; ++row) {
    const float* upper = &figure.radiiM[std::size_t{row} * figure.columns];
    const float* lower = upper + figure.columns;
    for (std::uint32_t west = 0; west < figure.columns; ++west) {
      const std::uint32_t east = (west + 1) % figure.columns;
      const glm::vec4 cornersM(upper[west], upper[east], lower[west], lower[east]);
      sheet.packed.cells.push_back(glm::floatBitsToUint(cornersM / static_cast<float>(sheet.outerM)));
    }
  }
  fillRow(sheet.packed);
  return sheet;
}

Sheet ringSheet(BodyId body) {
  std::vector<RingBand> bands(ringsOf(body).begin(), ringsOf(body).end());
  const float thickest = std::ranges::max(bands, {}, &RingBand::opticalDepth).opticalDepth;
  std::erase_if(bands, [&](const RingBand& band) { return band.opticalDepth < kFaintestBand * thickest; });
  Sheet sheet{.innerM = bands.front().innerM, .outerM = bands.back().outerM};
  const double binM = (sheet.outerM - sheet.innerM) / wgsl::RING_BINS;
  const auto addSums = [&](const auto& termOf) {
    std::vector<glm::dvec4> bins(wgsl::RING_BINS);
    for (const RingBand& band : bands) {
      const glm::dvec2 span = (glm::dvec2(band.innerM, band.outerM) - sheet.innerM) / binM;
      const glm::dvec4 term = termOf(band, -std::expm1(-double{band.opticalDepth}));
      for (auto bin = static_cast<std::uint32_t>(span.x); bin < bins.size() && bin < span.y; ++bin) {
        bins[bin] += term * (std::min(span.y, bin + 1.0) - std::max<double>(span.x, bin));
      }
    }
    glm::dvec4 sum{0};
    sheet.packed.cells.emplace_back(0);
    for (const glm::dvec4& bin : bins) sheet.packed.cells.push_back(glm::floatBitsToUint(glm::vec4(sum += bin)));
  };
  addSums([](const RingBand& band, double opacity) { return glm::dvec4(band.albedo, 1) * opacity; });
  addSums([](const RingBand&, double opacity) { return glm::dvec4(opacity * opacity); });
  fillRow(sheet.packed);
  return sheet;
}

double eyeHeightM(const SeenBody& body) {
  return bodyOf(body.id).ellipsoid.radialHeightM(glm::dvec3(body.bodyFromCamera[3]));
}

double sunZenithRad(const SeenBody& body) {
  const glm::dvec3 eyeM(body.bodyFromCamera[3]);
  return std::atan2(glm::length(glm::cross(eyeM, body.toSunM)), glm::dot(eyeM, body.toSunM));
}

bool showsNight(const SeenBody& body) {
  const double radiusM = bodyOf(body.id).ellipsoid.radiiM.z;
  return sunZenithRad(body) > std::asin(radiusM / std::max(glm::length(body.centreM), radiusM)) - 0.01;
}

bool isUnderDaySky(const SeenBody& body) {
  const Air* air = airOf(body.id);
  return air != nullptr && eyeHeightM(body) < 2 * air->scaleHeightsM.x && sunZenithRad(body) < kPi / 2;
}

}  // namespace

double Sheet::brightnessAt(const glm::dvec2& placeDeg) const {
  const glm::ivec2 size(width, greens.size() / width);
  const glm::dvec2 at = glm::dvec2(0.5 + placeDeg.x / 360, 0.5 - placeDeg.y / 180) * glm::dvec2(size) - 0.5;
  double sum = 0;
  for (int corner = 0; corner < 4; ++corner) {
    const glm::ivec2 texel = glm::ivec2(glm::floor(at)) + glm::ivec2(corner % 2, corner / 2);
    const glm::dvec2 weights = 1.0 - glm::abs(at - glm::dvec2(texel));
    sum += weights.x * weights.y * greens[std::clamp(texel.y, 0, size.y - 1) * size.x + (texel.x + size.x) % size.x];
  }
  return glm::convertSRGBToLinear(glm::dvec1(sum / 255)).x;
}

double sheetWeight(const SeenBody& body, SheetKind kind) {
  const double grown = glm::smoothstep(0.3, 1.5, body.reachPx);
  if (kind == SheetKind::Clouds) return grown * glm::smoothstep(25e3, 90e3, eyeHeightM(body));
  // From close by, the lights also say where the towns are by day.
  if (kind == SheetKind::Lights) return showsNight(body) || eyeHeightM(body) < kTownsHeightM ? grown : 0;
  return grown;
}

void listSheets(const Heavens& heavens, std::vector<SheetKey>& keys) {
  keys.clear();
  for (const SeenBody& body : heavens.bodies) {
    if (!body.isInPicture) continue;
    if (!ringsOf(body.id).empty()) keys.push_back({body.id, SheetKind::Rings});
    if (sheetWeight(body, SheetKind::Color) == 0) continue;
    if (bodyOf(body.id).isIrregular) keys.push_back({body.id, SheetKind::Figure});
    if (heavens.bakesMaps && isWhollyInvented(body.id)) {
      const auto fits = [&](std::uint32_t width) { return width > 5 * body.reachPx || width == kBakedWidths.back(); };
      keys.push_back({body.id, SheetKind::Color, *std::ranges::find_if(kBakedWidths, fits)});
    }
    for (int map = 0; map < kMapKinds; ++map) {
      const auto kind = static_cast<SheetKind>(map);
      if (hasMap(body.id, static_cast<MapKind>(map)) && sheetWeight(body, kind) > 0 &&
          (heavens.weather.mapCoverage > 0 || kind != SheetKind::Clouds)) {
        keys.push_back({body.id, kind});
      }
    }
  }
  if (!isUnderDaySky(heavens.bodies.front())) keys.push_back({kSun, SheetKind::MilkyWay});
}

std::vector<Sheet> bakeSheets(const Geology& geology, std::uint32_t width) {
  const BakedMaps maps = bakeMaps(geology, width);
  std::vector<Sheet> sheets{mapSheet(maps.color, true)};
  if (geology.recipe().isGiant == 0) sheets.push_back(mapSheet(maps.relief, false));
  if (geology.recipe().clouds > 0) sheets.push_back(mapSheet(maps.clouds, false));
  return sheets;
}

Sheet makeSheet(SheetKey key) {
  switch (key.kind) {
    case SheetKind::Figure:
      return figureSheet(key.body);
    case SheetKind::Rings:
      return ringSheet(key.body);
    case SheetKind::MilkyWay:
      return mapSheet(loadMilkyWay(), true);
    case SheetKind::Lights:
      return lightsSheet(loadMap(key.body, MapKind::Lights));
    default:
      return mapSheet(loadMap(key.body, static_cast<MapKind>(key.kind)), key.kind == SheetKind::Color);
  }
}

}  // namespace farside
