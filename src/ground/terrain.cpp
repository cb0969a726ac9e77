#include "ground/terrain.h"

#include <algorithm>
#include <limits>
#include <ranges>

#include "core/units.h"
#include "cosmos/figure.h"
#include "ground/sea_level.h"
#include "ground/water.h"

namespace farside {
namespace {

constexpr double kNoSpacingM = std::numeric_limits<double>::infinity();
constexpr double kDryM = GroundSample{}.waterDepthM;

struct RankedHeights {
  const HeightSource* source;
  double spacingM;
};

double spacingWithinM(const GroundSource& source, Survey& survey) {
  return source.extent().touches(survey.box) ? source.spacingM(survey) : kNoSpacingM;
}

void addCredits(std::vector<Credit>& credits, const GroundSource* source, const GeoBox& box) {
  if (source == nullptr || !source->extent().touches(box)) return;
  for (const Credit& credit : source->credits()) {
    if (!std::ranges::contains(credits, credit)) credits.push_back(credit);
  }
}

/// Straight alpha. The colours stay in sRGB, as a map's layers do in any GIS.
glm::u8vec4 over(const glm::u8vec4& top, const glm::u8vec4& bottom, float bottomOpacity) {
  const auto topShare = static_cast<float>(top.a);
  const float bottomShare = static_cast<float>(bottom.a) * bottomOpacity * (1 - topShare / 255);
  if (bottomShare <= 0) return top;
  if (bottomShare >= 255) return bottom;
  const float alpha = topShare + bottomShare;
  return glm::vec4(glm::mix(glm::vec3(bottom), glm::vec3(top), topShare / alpha), alpha) + 0.5F;
}

}  // namespace

struct Terrain::State {
  BodyId body = kEarth;
  std::vector<GroundLayer> layers;
  std::shared_ptr<const Footing> footing;
  std::shared_ptr<const Invention> invention;
  std::optional<Figure> figure;
  /// Coarse to fine. The order is the same everywhere, or a place's height would depend on the survey's box.
  std::vector<RankedHeights> heights;

  const Ellipsoid& ellipsoid() const { return bodyOf(body).ellipsoid; }

  double figureHeightM(const glm::dvec2& placeDeg) const {
    const glm::dvec3 up = upAt(geodeticFromLocation({placeDeg.y, placeDeg.x}));
    return figure ? figure->radiusM(up) - ellipsoid().radiusM(up) : 0;
  }

  /// Calls `use(ranked, heights)` with the answer of each source that touches the survey, from coarse to fine.
  template <class Use>
  void askHeights(Survey& survey, const Use& use) const {
    std::vector<SourceHeight> answers;
    for (const RankedHeights& ranked : heights) {
      if (!ranked.source->extent().touches(survey.box)) continue;
      answers.assign(survey.placesDeg.size(), {});
      ranked.source->sample(survey, answers);
      use(ranked, answers);
    }
  }
};

Terrain::Terrain(BodyId body, std::vector<GroundLayer> layers, std::shared_ptr<const Footing> footing,
                 std::shared_ptr<const Invention> invention)
    : state_(std::make_unique<State>(State{body, std::move(layers), std::move(footing), std::move(invention)})) {
  if (bodyOf(body).isIrregular) state_->figure = figureOf(body);
  for (const GroundLayer& layer : state_->layers) {
    if (!layer.heights) continue;
    Survey whole{.box = layer.heights->extent()};
    state_->heights.push_back({layer.heights.get(), layer.heights->spacingM(whole)});
  }
  std::ranges::stable_sort(state_->heights, std::greater(), &RankedHeights::spacingM);
}

Terrain::~Terrain() = default;

BodyId Terrain::body() const { return state_->body; }

const std::vector<GroundLayer>& Terrain::layers() const { return state_->layers; }

const Invention* Terrain::invention() const { return state_->invention.get(); }

bool Terrain::hasHeights() const {
  return body() == kEarth || state_->figure || state_->footing || !state_->heights.empty();
}

bool Terrain::coversBody() const {
  return body() == kEarth || state_->figure || std::ranges::any_of(state_->heights, [](const RankedHeights& ranked) {
           const GeoBox box = ranked.source->extent();
           return box.eastDeg - box.westDeg > 350 && box.northDeg - box.southDeg > 160;
         });
}

double Terrain::reliefM() const {
  // The deepest trench on the Earth, and Olympus Mons for all other bodies.
  if (body() == kEarth) return 11'500;
  double reliefM =
      state_->heights.empty() && !state_->footing ? 0 : std::min(24'000.0, state_->ellipsoid().radiiM.z / 2);
  if (invention() != nullptr && !state_->figure)
    reliefM = std::max(reliefM, std::min(12e3, state_->ellipsoid().radiiM.z / 20));
  if (const std::optional<Figure>& figure = state_->figure) {
    const auto [leastM, mostM] = std::ranges::minmax(figure->radiiM);
    const glm::dvec3& radiiM = state_->ellipsoid().radiiM;
    reliefM = std::max(
        {reliefM, mostM - std::min({radiiM.x, radiiM.y, radiiM.z}), std::max({radiiM.x, radiiM.y, radiiM.z}) - leastM});
  }
  return reliefM;
}

// The sea covers all that is deeper than the Dead Sea's shore.
double Terrain::lowestM() const { return body() == kEarth ? -1000 : -reliefM(); }

double Terrain::heightSpacingM(Survey& survey) const {
  double spacingM = body() == kEarth ? earthAtlasSpacingM(survey.box) : kNoSpacingM;
  if (const std::optional<Figure>& figure = state_->figure) {
    spacingM = 2 * kPi * state_->ellipsoid().radiiM.z / figure->columns;
  }
  for (const RankedHeights& ranked : state_->heights) {
    spacingM = std::min(spacingM, spacingWithinM(*ranked.source, survey));
  }
  return state_->footing ? std::min(spacingM, state_->footing->spacingM(survey.box)) : spacingM;
}

double Terrain::colorSpacingM(Survey& survey) const {
  double spacingM = kNoSpacingM;
  for (const GroundLayer& layer : layers()) {
    if (layer.colors) spacingM = std::min(spacingM, spacingWithinM(*layer.colors, survey));
  }
  return spacingM;
}

void Terrain::sampleHeights(Survey& survey, std::span<GroundSample> samples) const {
  const std::size_t count = samples.size();
  const bool isEarth = body() == kEarth;
  std::vector<WetGround> ground(count, {0, kDryM});
  std::vector<double> seaM(count);
  std::vector<AtlasSample> atlas(isEarth ? count : 0);
  if (isEarth) {
    seaLevelsM(kEarth, survey.placesDeg, seaM);
    sampleEarthAtlas(survey, atlas);
    for (std::size_t i = 0; i < count; ++i) ground[i] = atlas[i].ground;
  } else if (state_->figure) {
    for (std::size_t i = 0; i < count; ++i) ground[i].surfaceM = state_->figureHeightM(survey.placesDeg[i]);
  }

  std::vector<float> measured(count);
  state_->askHeights(survey, [&](const RankedHeights& ranked, std::span<const SourceHeight> heights) {
    const std::vector<WetGround> wet =
        isEarth ? findWater(*ranked.source, ranked.spacingM, survey, heights, seaM, atlas) : std::vector<WetGround>();
    for (std::size_t i = 0; i < count; ++i) {
      const double weight = heights[i].weight;
      if (weight <= 0) continue;
      ground[i].surfaceM = glm::mix(ground[i].surfaceM, isEarth ? wet[i].surfaceM : heights[i].heightM, weight);
      if (isEarth) ground[i].waterDepthM = glm::mix(ground[i].waterDepthM, wet[i].waterDepthM, weight);
      measured[i] = glm::mix(measured[i], 1.0F, heights[i].weight);
    }
  });

  for (std::size_t i = 0; i < count; ++i) {
    samples[i] = {static_cast<float>(ground[i].surfaceM + seaM[i]), static_cast<float>(ground[i].waterDepthM)};
  }
  if (state_->footing) state_->footing->adjust(survey, measured, samples);
}

void Terrain::measureHeights(Survey& survey, std::span<double> heightsM) const {
  for (std::size_t i = 0; i < heightsM.size(); ++i) {
    const glm::dvec2& placeDeg = survey.placesDeg[i];
    if (body() == kEarth) {
      heightsM[i] = earthAtlasHeightM(placeDeg) + seaLevelM(kEarth, placeDeg);
    } else {
      heightsM[i] = state_->figure && state_->figure->isMeasured ? state_->figureHeightM(placeDeg) : NAN;
    }
  }
  Survey finest = survey;
  finest.spacingM = 0;
  state_->askHeights(finest, [&](const RankedHeights&, std::span<const SourceHeight> heights) {
    for (std::size_t i = 0; i < heightsM.size(); ++i) {
      if (heights[i].weight > 0) heightsM[i] = heights[i].heightM;
    }
  });
  survey.missing = std::move(finest.missing);
}

Image Terrain::sampleColors(Survey& survey, bool overlays) const {
  std::vector<glm::u8vec4> stack;
  std::vector<glm::u8vec4> colors;
  // From the top, so that a layer which is hidden is not fetched.
  for (const GroundLayer& layer : std::views::reverse(layers())) {
    const ColorSource* source = layer.colors.get();
    if (source == nullptr || source->isOverlay() != overlays || !source->extent().touches(survey.box)) continue;
    colors.assign(survey.placesDeg.size(), glm::u8vec4(0));
    stack.resize(colors.size(), glm::u8vec4(0));
    source->sample(survey, colors);
    for (std::size_t i = 0; i < colors.size(); ++i) stack[i] = over(stack[i], colors[i], layer.opacity);
    if (std::ranges::all_of(stack, [](const glm::u8vec4& color) { return color.a == 255; })) break;
  }
  if (std::ranges::all_of(stack, [](const glm::u8vec4& color) { return color.a == 0; })) return {};
  const ByteView rgba = asBytes(stack);
  return {survey.columns, static_cast<std::uint32_t>(stack.size() / survey.columns), {rgba.begin(), rgba.end()}};
}

std::vector<Credit> Terrain::credits(const GeoBox& box) const {
  std::vector<Credit> credits;
  if (body() == kEarth) credits.push_back({"NOAA, GSHHG", false});
  for (const GroundLayer& layer : layers()) {
    addCredits(credits, layer.heights.get(), box);
    addCredits(credits, layer.colors.get(), box);
  }
  return credits;
}

}  // namespace farside
