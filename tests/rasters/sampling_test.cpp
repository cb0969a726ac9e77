#include <thread>

#include "ground/raster_cache.h"
#include "rasters/rasters.h"

namespace farside::test {
namespace {

constexpr double kTexelM = 1113.2;

double hills(glm::dvec2 place) { return 800 * std::sin(9 * place.x) * std::cos(7 * place.y); }

std::vector<glm::dvec2> lineAcross(const Grid& grid, glm::dvec2 from, glm::dvec2 to, int count) {
  std::vector<glm::dvec2> placesDeg(count);
  for (int i = 0; i < count; ++i) placesDeg[i] = grid.placeOf(glm::mix(from, to, i / (count - 1.0)));
  return placesDeg;
}

TEST_F(Rasters, MeasurementsAreBilinearAndReachTheEdge) {
  const Grid grid;
  const GroundLayer layer = open({write("a.tif", grid, {hills})});
  const auto at = [&](double x, double y) { return hills(grid.placeOf({x, y})); };
  EXPECT_NEAR(heightAt(layer, grid.placeOf({20.75, 30.5})).heightM, 0.75 * at(20.5, 30.5) + 0.25 * at(21.5, 30.5),
              1e-3);
  EXPECT_EQ(heightAt(layer, grid.corner).weight, 1);
  EXPECT_EQ(heightAt(layer, grid.placeOf({-0.01, 5})).weight, 0);
  EXPECT_NEAR(heightAt(layer, grid.placeOf({4, 32}), 100).weight, 0.5, 1e-6);
}

TEST_F(Rasters, MagnifiedHeightsHaveNoFacets) {
  const Grid grid;
  const auto placesDeg = lineAcross(grid, {10, 12}, {50, 45}, 2000);
  const auto heights = heightsAt(open({write("a.tif", grid, {hills})}), placesDeg, 20);
  double worstM = 0;
  double sharpestM = 0;
  for (std::size_t i = 1; i + 1 < heights.size(); ++i) {
    worstM = std::max(worstM, std::abs(heights[i].heightM - hills(placesDeg[i])));
    sharpestM = std::max(sharpestM, std::abs(heights[i - 1].heightM - 2 * heights[i].heightM + heights[i + 1].heightM));
  }
  // Bilinear would give 1.3 m and 0.13 m.
  EXPECT_LT(worstM, 0.03);
  EXPECT_LT(sharpestM, 0.01);
}

TEST_F(Rasters, CoarseLevelsAreAveragesWithOrWithoutOverviews) {
  const Grid grid{.size = {701, 555}};
  const auto rough = [&](glm::dvec2 place) {
    const glm::ivec2 texel((place - grid.corner) / grid.step);
    return 100 * place.x + ((texel.x + texel.y) % 2 == 0 ? 500 : -500);
  };
  for (const Words& options : {Words{}, {"-of", "COG", "-co", "BLOCKSIZE=128", "-co", "RESAMPLING=AVERAGE"}}) {
    const GroundLayer layer = open({write("a.tif", grid, {rough}, options)});
    const auto placesDeg = lineAcross(grid, {100, 100}, {600, 450}, 200);
    for (const double texels : {8, 32}) {
      const auto heights = heightsAt(layer, placesDeg, texels * kTexelM);
      for (std::size_t i = 0; i < heights.size(); ++i) ASSERT_NEAR(heights[i].heightM, 100 * placesDeg[i].x, 2);
    }
  }
}

TEST_F(Rasters, HolesAreFilledAndCollarsAreNot) {
  const Grid grid{.size = {400, 300}, .bandXml = "<NoDataValue>-500</NoDataValue>"};
  const auto holed = [&](glm::dvec2 place) {
    const glm::dvec2 position = (place - grid.corner) / grid.step;
    return glm::distance(position, {100, 150}) < 10 || position.x > 300 ? -500 : 3000 + 2 * position.x;
  };
  const GroundLayer layer = open({write("a.tif", grid, {holed}, {"-ot", "Int16"})});
  EXPECT_EQ(heightAt(layer, grid.placeOf({100, 150})).weight, 0);
  const auto heights = heightsAt(layer, lineAcross(grid, {50, 150}, {350, 150}, 3001), 100);
  for (std::size_t i = 1; i < heights.size(); ++i) {
    const double x = 50 + 0.1 * static_cast<double>(i);
    ASSERT_NEAR(heights[i].weight, heights[i - 1].weight, 0.2) << x;
    if (x < 295) {
      ASSERT_EQ(heights[i].weight, 1) << x;
      ASSERT_NEAR(heights[i].heightM, 3000 + 2 * x, 12) << x;
      ASSERT_NEAR(heights[i].heightM, heights[i - 1].heightM, 1) << x;
    } else if (x > 301) {
      ASSERT_EQ(heights[i].weight, 0) << x;
    }
  }
}

TEST_F(Rasters, MasksAndUndeclaredVoidsHoldNoData) {
  const Field half = [](glm::dvec2 place) { return place.x < 10.3 ? 255 : 0; };
  const Field marked = [](glm::dvec2 place) { return place.x < 10.3 ? 7 : place.x < 10.45 ? -9999 : NAN; };
  for (const auto& path :
       {write("a.tif", {}, {hills, half}, {"-b", "1", "-mask", "2"}), write("b.tif", {}, {marked})}) {
    const auto heights = heightsAt(open({path}), {{10.2, 49.7}, {10.4, 49.7}, {10.5, 49.7}});
    EXPECT_EQ(heights[0].weight, 1);
    EXPECT_EQ(heights[1].weight + heights[2].weight, 0);
  }
}

TEST_F(Rasters, AnAnswerDependsOnNeitherOrderNorThreadsNorTheCache) {
  const Grid grid{{1100, 700}, {4e5, 5e6}, {30, -30}, "EPSG:32632"};
  const auto path = write("a.tif", grid, {[](glm::dvec2 at) {
                            const double heightM = hills(at / 2e4);
                            return heightM > 780 ? NAN : heightM;
                          }});
  Random random(5);
  std::vector<glm::dvec2> placesDeg(60);
  for (glm::dvec2& place : placesDeg) place = {random.between(7.75, 8.1), random.between(44.97, 45.13)};
  constexpr std::uint64_t kBudgetBytes = 3 << 20;
  const auto cache = std::make_shared<RasterCache>(kBudgetBytes);
  {
    const GroundLayer roomy = open({path});
    const GroundLayer cramped = open({path}, kEarth, cache);
    std::vector<std::jthread> threads;
    for (const double spacingM : {0.0, 5.0, 60.0, 130.0, 1000.0}) {
      threads.emplace_back([&, spacingM] {
        const auto together = heightsAt(roomy, placesDeg, spacingM);
        EXPECT_GT(std::ranges::count(together, 1.0F, &SourceHeight::weight), 50);
        for (std::size_t i = placesDeg.size(); i-- > 0;) {
          const SourceHeight alone = heightAt(cramped, placesDeg[i], spacingM);
          EXPECT_EQ(alone.heightM, together[i].heightM);
          EXPECT_EQ(alone.weight, together[i].weight);
          EXPECT_LE(cache->bytes(), kBudgetBytes);
        }
      });
    }
  }
  EXPECT_EQ(cache->bytes(), 0);
}

TEST_F(Rasters, OnlyWhatASurveyNeedsIsRead) {
  const Grid grid{.size = {1500, 1500}};
  const auto cache = std::make_shared<RasterCache>(1 << 30);
  const GroundLayer layer = open(
      {write("a.tif", grid, {hills}, {"-of", "COG", "-co", "BLOCKSIZE=256", "-co", "COMPRESS=NONE"})}, kEarth, cache);
  const glm::dvec2 placeDeg = grid.placeOf({600, 600});
  const std::atomic<bool> isCancelled = true;
  Survey cancelled{.placesDeg = {&placeDeg, 1}, .spacingM = 1e5, .isCancelled = &isCancelled};
  SourceHeight height;
  layer.heights->sample(cancelled, {&height, 1});
  EXPECT_EQ(cache->bytes(), 0);
  EXPECT_NEAR(heightAt(layer, placeDeg, 100).heightM, hills(placeDeg), 0.1);
  EXPECT_EQ(heightAt(layer, placeDeg, 1e5).weight, 1);
  EXPECT_LT(cache->bytes(), 2 << 20);
}

TEST(RealRasters, TheVoidsOnEverestLeaveNoPit) {
  const auto path = sharedFile("data/places/mt_everest_90m.tif");
  SKIP_WITHOUT(path);
  std::vector<glm::dvec2> placesDeg(std::size_t{200} * 200);
  for (int i = 0; i < 200 * 200; ++i) placesDeg[i] = {86.5 + 0.0024 * (i % 200), 27.79 + 0.001 * (i / 200 % 200)};
  const auto heights = heightsAt(open({path}), placesDeg, 30);
  EXPECT_GT(std::ranges::min(heights, {}, &SourceHeight::weight).weight, 0.99);
  EXPECT_GT(std::ranges::min(heights, {}, &SourceHeight::heightM).heightM, 2000);
}

}  // namespace
}  // namespace farside::test
