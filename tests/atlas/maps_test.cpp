#include <gmock/gmock.h>

#include <fstream>
#include <glm/gtc/color_space.hpp>

#include "core/platform.h"
#include "core/units.h"
#include "cosmos/atlas.h"
#include "cosmos/blackbody.h"
#include "formats/binary.h"
#include "io/files.h"
#include "support/fixtures.h"

namespace farside::test {
namespace {

using testing::AllOf;
using testing::Gt;
using testing::Lt;

glm::vec3 stored(const Image& image, double longitude, double latitude) {
  const auto x = static_cast<std::size_t>((longitude / 360 + 1.5) * image.width) % image.width;
  const auto y = std::min<std::size_t>((0.5 - latitude / 180) * image.height, image.height - 1);
  const std::uint8_t* texel = &image.rgba[4 * (y * image.width + x)];
  return glm::vec3(texel[0], texel[1], texel[2]) / 255.0F;
}

/// The mean of an sRGB map, with its scale, over a square `degrees` wide.
glm::vec3 colorAt(const MapImage& map, double longitude, double latitude, double degrees = 1) {
  glm::vec3 sum(0);
  for (int i = -3; i <= 3; ++i) {
    for (int j = -3; j <= 3; ++j) {
      sum += glm::convertSRGBToLinear(stored(map.image, longitude + degrees * i / 7, latitude + degrees * j / 7));
    }
  }
  return sum / 49.0F * map.scale;
}

float lightAt(const MapImage& map, double longitude, double latitude, double degrees = 1) {
  return luminanceOf(colorAt(map, longitude, latitude, degrees));
}

glm::vec2 normalAt(const MapImage& relief, double longitude, double latitude) {
  return (2.0F * glm::vec2(stored(relief.image, longitude, latitude)) - 1.0F) * relief.scale.x;
}

/// Evenly spread, by the golden angle.
template <class Value>
auto meanOverSphere(Value valueAt) {
  constexpr int kCount = 20'000;
  decltype(valueAt(0.0, 0.0)) sum(0);
  for (int i = 0; i < kCount; ++i) {
    sum += valueAt(std::fmod(i * 137.507764, 360), degreesFromRadians(std::asin((2 * i + 1.0) / kCount - 1)));
  }
  return sum / float{kCount};
}

TEST(Maps, EachBelongsToABodyAndHasACredit) {
  int count = 0;
  for (BodyId body = 0; body < solarBodies().size(); ++body) {
    for (const MapKind kind : {MapKind::Color, MapKind::Relief, MapKind::Clouds, MapKind::Lights}) {
      if (!hasMap(body, kind)) continue;
      ++count;
      EXPECT_NE(mapCredit(body, kind).text, "");
    }
  }
  std::ifstream table(assetFile("maps.tsv"));
  EXPECT_EQ(count + 1, std::count(std::istreambuf_iterator<char>(table), {}, '\n'));
  EXPECT_THAT(milkyWayCredit().text, testing::HasSubstr("Brunier"));
  EXPECT_FALSE(hasMap(kMoon, MapKind::Clouds));
  EXPECT_THROW(loadMap(kMoon, MapKind::Clouds), Error);
}

TEST(Assets, FitTheirBudgetAndTheGroundAndPlacesAreCredited) {
  const std::filesystem::path credits = assetFile("CREDITS.md");
  const Bytes text = *readFile(credits);
  std::uintmax_t bytes = 0;
  for (const auto& entry : std::filesystem::recursive_directory_iterator(credits.parent_path())) {
    if (!entry.is_regular_file()) continue;
    bytes += entry.file_size();
    const std::string name = entry.path().lexically_relative(credits.parent_path()).generic_string();
    if (name.starts_with("ground/") || name.starts_with("places/")) {
      EXPECT_NE(asText(text).find("`" + name + "`"), std::string_view::npos) << name;
    }
  }
  EXPECT_LE(bytes, 24'000'000U);
}

TEST(Maps, ColourAveragesToOneAndHasNoHoles) {
  for (BodyId body = kMoon; body < solarBodies().size(); ++body) {
    if (!hasMap(body, MapKind::Color)) continue;
    SCOPED_TRACE(bodyOf(body).address);
    const MapImage map = loadMap(body, MapKind::Color);
    EXPECT_EQ(map.image.width, 2 * map.image.height);
    float darkest = 1;
    const glm::vec3 mean = meanOverSphere([&](double longitude, double latitude) {
      const glm::vec3 color = glm::convertSRGBToLinear(stored(map.image, longitude, latitude)) * map.scale;
      darkest = std::min(darkest, luminanceOf(color));
      return color;
    });
    EXPECT_LT(glm::distance(mean, glm::vec3(1)), 0.02);
    EXPECT_GT(darkest, 0.01);
  }
}

TEST(Maps, LandmarksAreWhereTheGazetteerPutsThem) {
  struct Landmark {
    const char* body;
    glm::dvec2 dark;
    glm::dvec2 bright;
    double degrees;
  };
  for (const auto& [body, dark, bright, degrees] : {
           Landmark{"moon", {59, 17}, {-11, -43}, 4},     // Mare Crisium and Tycho
           Landmark{"mars", {68, 9}, {20, 20}, 6},        // Syrtis Major and Arabia
           Landmark{"io", {51, 13}, {-30, 0}, 2},         // Loki and the equator's frost
           Landmark{"iapetus", {-90, 0}, {90, 0}, 20},    // The leading and trailing sides
           Landmark{"rhea", {110, 0}, {-90, 0}, 20},      // The trailing and leading sides
           Landmark{"pluto", {110, -10}, {178, 20}, 10},  // Belton Regio and Sputnik Planitia
       }) {
    const MapImage map = loadMap(findBody(body).value(), MapKind::Color);
    EXPECT_GT(lightAt(map, bright.x, bright.y, degrees), 1.3 * lightAt(map, dark.x, dark.y, degrees)) << body;
  }
}

TEST(Maps, TheEarthHasTrueReflectance) {
  const MapImage day = loadMap(kEarth, MapKind::Color);
  EXPECT_THAT(lightAt(day, -140, 0), AllOf(Gt(0.01), Lt(0.03)));
  EXPECT_THAT(lightAt(day, -65, -5), AllOf(Gt(0.03), Lt(0.06)));
  EXPECT_NEAR(lightAt(day, 5, 22, 12), 0.35, 0.06);
  EXPECT_NEAR(lightAt(day, -40, 73), 0.8, 0.05);
  // The North Sea's shelf looks like the Mariana Trench.
  EXPECT_EQ(colorAt(day, 3, 56), colorAt(day, 142, 11));
}

TEST(Maps, TheEarthsWaterIsFlatAndItsMountainsAreNot) {
  const MapImage relief = loadMap(kEarth, MapKind::Relief);
  // Lakes Superior and Victoria, the Caspian and the Pacific.
  for (const glm::dvec2 water : {glm::dvec2(-87.5, 47.7), {33, -1.2}, {50.5, 42}, {180, 0}}) {
    EXPECT_EQ(stored(relief.image, water.x, water.y).b, 1);
    EXPECT_LT(glm::length(normalAt(relief, water.x, water.y)), 0.002);
  }
  // The Himalaya rise some 5 km northwards, and the Andes some 4 km eastwards.
  glm::vec2 riseKm(0);
  for (int i = 0; i < 300; ++i) {
    riseKm.x -= normalAt(relief, -71 + 0.01 * i, -20).x * 1.046F;
    riseKm.y -= normalAt(relief, 86, 26 + 0.01 * i).y * 1.11F;
  }
  EXPECT_NEAR(riseKm.x, 3.8, 0.8);
  EXPECT_NEAR(riseKm.y, 5, 0.8);
  const float water = meanOverSphere([&](double x, double y) { return stored(relief.image, x, y).b; });
  EXPECT_NEAR(water, 0.71, 0.01);
}

TEST(Maps, TheMoonsSlopesAreThoseOfTheLaserAltimeter) {
  SKIP_WITHOUT(sharedFile("data/moon/ldem_4.img"));
  const Bytes grid = *readFile(sharedFile("data/moon/ldem_4.img"));
  const auto heightM = [&](int x, int y) { return 0.5 * loadUnaligned<std::int16_t>(&grid[2 * (y * 1440 + x)]); };
  const MapImage relief = loadMap(kMoon, MapKind::Relief);
  // Sums slopes along 4° near the equator, and fits the sums to the differences in height.
  Random random(3);
  glm::dvec2 products(0);
  glm::dvec2 squares(0);
  for (int i = 0; i < 1000; ++i) {
    const int x = static_cast<int>(random.below(1400));
    const int y = 340 + static_cast<int>(random.below(40));
    const glm::dvec2 start((x + 0.5) / 4, 90 - (y + 0.5) / 4);
    glm::dvec2 sumM(0);
    for (int step = 0; step < 64; ++step) {
      const double along = (step + 0.5) / 16;
      sumM -= glm::dvec2(normalAt(relief, start.x + along, start.y).x, normalAt(relief, start.x, start.y + along).y);
    }
    sumM *= 1'737'400 * radiansFromDegrees(1.0 / 16);
    const glm::dvec2 riseM = glm::dvec2(heightM(x + 16, y), heightM(x, y - 16)) - heightM(x, y);
    products += sumM * riseM;
    squares += riseM * riseM;
  }
  EXPECT_NEAR(products.x / squares.x, 1, 0.07);
  EXPECT_NEAR(products.y / squares.y, 1, 0.07);
}

TEST(Maps, OnlyTownsShineAtNight) {
  const MapImage lights = loadMap(kEarth, MapKind::Lights);
  // Paris, Tokyo and Buenos Aires.
  for (const glm::dvec2 city : {glm::dvec2(2.35, 48.86), {139.7, 35.7}, {-58.5, -34.65}}) {
    EXPECT_THAT(lightAt(lights, city.x, city.y, 0.2), AllOf(Gt(0.1), Lt(0.3)));
  }
  for (const glm::dvec2 wild : {glm::dvec2(-5, 22), {-40, 73}, {0, -80}, {-140, 0}}) {
    EXPECT_EQ(lightAt(lights, wild.x, wild.y, 3), 0);
  }
}

TEST(Maps, CloudsSpareTheSahara) {
  const Image clouds = loadMap(kEarth, MapKind::Clouds).image;
  EXPECT_THAT(meanOverSphere([&](double x, double y) { return stored(clouds, x, y).r; }), AllOf(Gt(0.15), Lt(0.4)));
  EXPECT_LT(stored(clouds, 20, 22).r, 0.05);
}

TEST(Maps, TheMilkyWayHasItsBrightnessAndLandmarks) {
  const MapImage sky = loadMilkyWay();
  EXPECT_NEAR(lightAt(sky, 1.5, -4, 2), 1.2e-3, 0.3e-3);
  EXPECT_NEAR(lightAt(sky, 0, 86, 4), 2e-5, 0.4e-5);
  EXPECT_GT(colorAt(sky, 1.5, -4, 2).r, 1.2 * colorAt(sky, 1.5, -4, 2).b);
  // The Large Magellanic Cloud, the Coalsack beside Carina, and the Great Rift above the Scutum cloud.
  EXPECT_GT(lightAt(sky, -79.7, -33.1), 5 * lightAt(sky, 79.7, -33.1));
  EXPECT_LT(lightAt(sky, -57.5, -0.5, 2), 0.6 * lightAt(sky, -66, -0.5, 2));
  EXPECT_LT(lightAt(sky, 27, 4, 2), 0.2 * lightAt(sky, 27, -3, 2));
  for (int latitude = -80; latitude <= 80; latitude += 10) {
    EXPECT_NEAR(lightAt(sky, 179.5, latitude) / lightAt(sky, -179.5, latitude), 1, 0.3) << "at the seam";
  }
}

}  // namespace
}  // namespace farside::test
