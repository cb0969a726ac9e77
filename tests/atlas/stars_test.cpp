#include "cosmos/stars.h"

#include <gmock/gmock.h>

#include <algorithm>
#include <fstream>
#include <sstream>

#include "cosmos/blackbody.h"
#include "support/directions.h"
#include "support/fixtures.h"

namespace farside::test {
namespace {

double magnitudeOf(const Star& star) { return -2.5 * std::log10(luminanceOf(star.illuminanceLux) / 2.54e-6); }

Star named(std::string_view name) { return findStar(name).value().star; }

TEST(Blackbody, LiesOnThePlanckianLocus) {
  // CIE illuminant A is a blackbody at 2856 K, with x = 0.44757 and y = 0.40745.
  const glm::vec3 lamp = blackbodyColor(2856);
  EXPECT_NEAR(lamp.r, 1.845, 0.03);
  EXPECT_NEAR(lamp.g, 0.826, 0.01);
  EXPECT_NEAR(lamp.b, 0.233, 0.01);
  EXPECT_LT(glm::distance(blackbodyColor(6504), glm::vec3(1)), 0.07);
}

TEST(Blackbody, GrowsBluerWithHeatAtOneLuminance) {
  for (int kelvin = 2000; kelvin < 40'000; kelvin += 500) {
    EXPECT_NEAR(luminanceOf(blackbodyColor(kelvin)), 1, 1e-5);
    EXPECT_GT(blackbodyColor(kelvin + 500).b, blackbodyColor(kelvin).b);
  }
  EXPECT_NEAR(temperatureKFromColorIndex(0.65), 5772, 20);
}

TEST(Stars, ComeBrightestFirstAndAreAllSound) {
  ASSERT_GT(allStars().size(), 25'000);
  double previous = -2;
  for (const Star& star : allStars()) {
    ASSERT_GE(magnitudeOf(star), previous - 1e-4);
    ASSERT_GT(glm::length(star.positionPc), 1.29);
    ASSERT_TRUE(std::isfinite(glm::length(star.velocityPcPerYear)));
    previous = magnitudeOf(star);
  }
}

TEST(Stars, HaveTheirPublishedLightAndDistance) {
  EXPECT_NEAR(magnitudeOf(named("Vega")), 0.03, 0.005);
  EXPECT_NEAR(glm::length(named("Sirius").positionPc), 2.64, 0.01);
  EXPECT_NEAR(glm::length(named("Proxima Centauri").positionPc), 1.302, 0.001);
  EXPECT_NEAR(glm::length(named("Deneb").positionPc), kUnknownDistancePc, 1);
  EXPECT_GT(named("Betelgeuse").illuminanceLux.r, 2 * named("Betelgeuse").illuminanceLux.b);
  EXPECT_GT(named("Rigel").illuminanceLux.b, 1.4 * named("Rigel").illuminanceLux.r);
}

TEST(Stars, AnswerToTheirNames) {
  for (const char* name : {"sirius", " SIRIUS ", "alpha CMa", "α CMa", "Alpha Canis Majoris"}) {
    EXPECT_EQ(findStar(name).value().name, "Sirius") << name;
  }
  EXPECT_EQ(findStar("alpha Centauri").value().name, "Rigil Kentaurus");
  EXPECT_EQ(findStar("alpha-2 Cen").value().name, "Toliman");
  EXPECT_EQ(findStar("τ Cet").value().name, "tau Cet");
  EXPECT_EQ(findStar("barnards star").value().name, "Barnard's Star");
  for (const char* name : {"", "α", "CMa", "Vulcan", "\xce"}) EXPECT_FALSE(findStar(name)) << name;
}

TEST(Stars, MoveAsMeasured) {
  // Arcturus goes 1.093″ west and 1.999″ south each year.
  const Instant later = parseInstant("2100-01-01T12:00:00Z").value();
  EXPECT_NEAR(yearsOfMotion(later), 100, 1e-9);
  const glm::dvec3 expected = towards(213.91530 - 109.3 / 3600 / std::cos(0.3343), 19.18241 - 199.9 / 3600);
  EXPECT_LT(degreesBetween(starPositionM(named("Arcturus"), later), expected), 0.5 / 3600);
}

TEST(Stars, GalacticAxesPointToThePublishedCentreAndPole) {
  EXPECT_LT(degreesBetween(galacticFromIcrf() * towards(266.40499, -28.93617), {1, 0, 0}), 1e-4);
  EXPECT_LT(degreesBetween(galacticFromIcrf() * towards(192.85948, 27.12825), {0, 0, 1}), 1e-4);
  EXPECT_NEAR(glm::determinant(galacticFromIcrf()), 1, 1e-9);
}

/// The stars from south to north.
class StarIndex {
 public:
  StarIndex() {
    for (const Star& star : allStars()) entries_.push_back({glm::normalize(glm::dvec3(star.positionPc)), &star});
    std::ranges::sort(entries_, {}, height);
  }

  std::vector<const Star*> near(const glm::dvec3& direction, double arcseconds) const {
    const double reach = radiansFromDegrees(arcseconds / 3600);
    std::vector<const Star*> found;
    auto entry = std::ranges::lower_bound(entries_, direction.z - reach, {}, height);
    for (; entry != entries_.end() && height(*entry) < direction.z + reach; ++entry) {
      if (glm::distance(entry->direction, direction) < reach) found.push_back(entry->star);
    }
    return found;
  }

 private:
  struct Entry {
    glm::dvec3 direction;
    const Star* star;
  };
  static double height(const Entry& entry) { return entry.direction.z; }

  std::vector<Entry> entries_;
};

TEST(Stars, NoneIsListedTwice) {
  const StarIndex index;
  for (const Star& star : allStars()) {
    ASSERT_EQ(index.near(glm::normalize(glm::dvec3(star.positionPc)), 1).size(), 1) << &star - allStars().data();
  }
}

TEST(Stars, MatchTheBrightStarCatalogue) {
  SKIP_WITHOUT(sharedFile("data/stars/bsc5.csv"));
  std::ifstream lines(sharedFile("data/stars/bsc5.csv"));
  const StarIndex index;
  std::vector<int> missing;
  std::vector<double> magnitudeErrors;
  for (std::string line; std::getline(lines, line);) {
    std::ranges::replace(line, ',', ' ');
    int number = 0;
    glm::dvec2 degrees(0);
    double magnitude = 0;
    if (!(std::istringstream(line) >> number >> degrees.x >> degrees.y >> magnitude) || magnitude > 6.5) continue;
    double error = 99;
    for (const Star* star : index.near(towards(degrees.x, degrees.y), 30)) {
      error = std::min(error, std::abs(magnitudeOf(*star) - magnitude));
    }
    if (error == 99) missing.push_back(number);
    magnitudeErrors.push_back(error);
  }
  // That catalogue lists these long-period variables, and one nova, at their peaks.
  EXPECT_THAT(missing, testing::ElementsAre(1707, 2063, 3882, 4800, 5894, 5958, 7243, 7564, 8992, 9066));
  ASSERT_GT(magnitudeErrors.size(), 8000);
  // The rest are variable, or doubles that only one of the two catalogues splits.
  std::ranges::sort(magnitudeErrors);
  EXPECT_LT(magnitudeErrors[magnitudeErrors.size() * 9 / 10], 0.06);
}

}  // namespace
}  // namespace farside::test
