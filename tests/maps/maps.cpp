#include "maps/maps.h"

#include <set>

namespace farside::test {

double swellM(glm::dvec2 placeDeg) {
  const glm::dvec2 angles = glm::radians(placeDeg);
  return 1000 + 500 * std::sin(2 * angles.x + 1) * std::cos(angles.y) + 300 * std::sin(angles.y);
}

glm::u8vec4 plaid(glm::dvec2 placeDeg, int level) {
  const auto wave = [](double angleDeg) { return std::lround(128 + 120 * std::sin(angleDeg * (M_PI / 180) * 7 + 1)); };
  return {wave(placeDeg.x), wave(placeDeg.y), 10 * level, 255};
}

ColorField plain(glm::u8vec4 color) {
  return [color](glm::dvec2, int) { return color; };
}

Answer plaidAnswer(const Asked& asked, const std::string& order, bool isMercator, int deepestLevel) {
  const std::optional<MapTile> tile = MapTile::inPath(asked.path, order, isMercator);
  return tile && tile->level <= deepestLevel ? Answer{200, colorTile(*tile, plaid)} : Answer{404};
}

int distinctRequests(const MockServer& server) {
  std::set<std::string> targets;
  for (const Asked& asked : server.log()) targets.insert(asked.target);
  return static_cast<int>(targets.size());
}

std::string replaced(std::string text, std::string_view from, std::string_view to) {
  for (std::size_t at = 0; (at = text.find(from, at)) != std::string::npos; at += to.size()) {
    text.replace(at, from.size(), to);
  }
  return text;
}

Transport& Maps::transport() { return transport_ ? *transport_ : transport_.emplace(settings_, pool_); }

GroundLayer Maps::open(const Source& source, BodyId body, std::string_view date) {
  if (auto layer = openTiledAddress(source, transport(), options_, body, date)) return *layer;
  const auto root = std::make_shared<RootPreview>(*transport().open(source));
  if (auto layer = openTiledRoot(source, root, transport(), body)) return *layer;
  root->take();
  throw Error("", "is not a map");
}

std::string Maps::refusalOf(const std::string& address) {
  const Result<GroundLayer> layer = attempt([&] { return open({address}); });
  return layer ? "" : layer.error().what();
}

Survey Maps::surveyOf(const glm::dvec2& placeDeg, double spacingM) {
  return {{&placeDeg, 1}, 1, boxAround({&placeDeg, 1}), spacingM, nullptr, std::move(missing_)};
}

SourceHeight Maps::heightAt(const GroundLayer& layer, glm::dvec2 placeDeg, double spacingM) {
  Survey survey = surveyOf(placeDeg, spacingM);
  SourceHeight height;
  layer.heights->sample(survey, {&height, 1});
  missing_ = survey.missing;
  return height;
}

glm::ivec4 Maps::colorAt(const GroundLayer& layer, glm::dvec2 placeDeg, double spacingM) {
  Survey survey = surveyOf(placeDeg, spacingM);
  glm::u8vec4 color;
  layer.colors->sample(survey, {&color, 1});
  missing_ = survey.missing;
  return color;
}

void Maps::expectPlaid(const GroundLayer& layer, int level, const GeoBox& box) {
  Random random(5);
  for (int i = 0; i < 30; ++i) {
    const glm::dvec2 placeDeg(std::remainder(random.between(box.westDeg, box.eastDeg), 360),
                              random.between(box.southDeg, box.northDeg));
    const glm::ivec4 error = glm::abs(colorAt(layer, placeDeg) - glm::ivec4(plaid(placeDeg, level)));
    ASSERT_LE(std::max({error.r, error.g, error.b, error.a}), 1 + (level == 0)) << placeDeg.x << ' ' << placeDeg.y;
  }
  EXPECT_THAT(missing_, IsEmpty());
}

}  // namespace farside::test
