#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>

#include "bodies/sky_geometry.h"
#include "cosmos/asset_table.h"
#include "farside/error.h"
#include "support/fixtures.h"

namespace farside::test {
namespace {

using testing::HasSubstr;
using testing::ThrowsMessage;

auto countOf(BodyKind kind) { return std::ranges::count(solarBodies(), kind, &Body::kind); }

TEST(BodyTable, HasEveryKindOfBody) {
  EXPECT_EQ(idOf("sun"), kSun);
  EXPECT_EQ(idOf("earth"), kEarth);
  EXPECT_EQ(idOf("moon"), kMoon);
  EXPECT_EQ(countOf(BodyKind::Planet), 8);
  EXPECT_EQ(countOf(BodyKind::DwarfPlanet), 9);
  EXPECT_GE(countOf(BodyKind::Moon), 60);
  EXPECT_GE(countOf(BodyKind::Asteroid) + countOf(BodyKind::Comet), 50);
}

TEST(BodyTable, HasTheReferenceEllipsoidsExactly) {
  EXPECT_EQ(factsOf("earth").ellipsoid.radiiM, kWgs84.radiiM);
  EXPECT_EQ(factsOf("moon").ellipsoid.radiiM, glm::dvec3(1'737'400));
  EXPECT_EQ(factsOf("mars").ellipsoid.radiiM, glm::dvec3(3'396'190, 3'396'190, 3'376'200));
}

TEST(BodyTable, IsPhysicalInEveryRow) {
  for (BodyId id = kSun + 1; id < solarBodies().size(); ++id) {
    const Body& body = bodyOf(id);
    SCOPED_TRACE(body.address);
    const glm::dvec3 radiiM = body.ellipsoid.radiiM;
    EXPECT_LT(body.parent.value(), id);
    EXPECT_TRUE(radiiM.x >= radiiM.y && radiiM.y >= radiiM.z);
    const double densityKgM3 = body.massKg / (4 * kPi / 3 * radiiM.x * radiiM.y * radiiM.z);
    EXPECT_TRUE(densityKgM3 > 200 && densityKgM3 < 5600) << densityKgM3;
    EXPECT_TRUE(body.geometricAlbedo > 0.02 && body.geometricAlbedo < 1.7);
    EXPECT_TRUE(body.lunarWeight >= 0 && body.lunarWeight <= 1);
    EXPECT_NEAR(glm::dot(body.color, glm::vec3(0.2126, 0.7152, 0.0722)), 1, 1e-6);
    EXPECT_GT(std::min({body.color.r, body.color.g, body.color.b}), 0.4);
    EXPECT_GT(std::abs(body.rotationPeriodS), 2 * 3600);
  }
}

TEST(BodyTable, HasTheFamiliarColours) {
  EXPECT_EQ(factsOf("sun").color, glm::vec3(1));
  for (const char* name : {"mars", "titan"}) {
    const glm::vec3 color = factsOf(name).color;
    EXPECT_TRUE(color.r > 1.25 * color.g && color.g > 1.5 * color.b) << name;
  }
  for (const char* name : {"uranus", "neptune"}) {
    const glm::vec3 color = factsOf(name).color;
    EXPECT_TRUE(color.r < 0.8 * color.g && color.g < color.b && color.b < 1.4 * color.g) << name;
  }
}

TEST(BodyTable, HasSiderealPeriods) {
  const struct {
    const char* name;
    double rotationDays, orbitDays;
  } cases[] = {{"earth", 0.9972697, 365.25636}, {"moon", 27.321662, 27.321662},  {"venus", -243.018, 224.701},
               {"io", 1.769138, 1.769138},      {"triton", -5.876854, 5.876854}, {"titania", -8.705872, 8.705872},
               {"charon", 6.38723, 6.38723}};
  for (const auto& [name, rotationDays, orbitDays] : cases) {
    EXPECT_NEAR(factsOf(name).rotationPeriodS / kSecondsPerDay / rotationDays, 1, 1e-5) << name;
    EXPECT_NEAR(factsOf(name).orbitalPeriodS / kSecondsPerDay / orbitDays, 1, 1e-5) << name;
  }
}

TEST(FindBody, TakesEachAddressAndName) {
  for (BodyId id = 0; id < solarBodies().size(); ++id) {
    EXPECT_EQ(findBody(bodyOf(id).address), id);
    EXPECT_EQ(findBody(bodyOf(id).name), id);
  }
}

TEST(FindBody, TakesDesignationsHoweverTheyAreWritten) {
  const std::pair<const char*, const char*> cases[] = {
      {"433 Eros", "eros"}, {"(433) EROS", "eros"},   {"1P/Halley", "halley"}, {"Luna", "moon"},
      {"Sol", "sun"},       {"Hi'iaka", "hiiaka"},    {"67P", "67p"},          {"67P/Churyumov-Gerasimenko", "67p"},
      {"Europa", "europa"}, {"52 Europa", "52europa"}};
  for (const auto& [name, address] : cases) EXPECT_EQ(factsOf(name).address, address);
  EXPECT_EQ(factsOf("Metis").kind, BodyKind::Moon);
  // A bare number is left for the satellite catalogue.
  for (const char* name : {"", " ", "Vulcan", "433"}) EXPECT_FALSE(findBody(name)) << name;
}

TEST(AssetTable, ReadsCellsPastCommentsAndWindowsLineEnds) {
  const TempFolder folder;
  AssetTable table(folder.write("t.csv", "# Note\r\na,b,c,d\r\n\r\nx,,2.5\r\n# End"), "a,b,c,d");
  ASSERT_TRUE(table.nextRow());
  EXPECT_FALSE(table.takes("y"));
  EXPECT_EQ(table.text(), "x");
  EXPECT_EQ(table.numberOr(7), 7);
  EXPECT_EQ(table.number(), 2.5);
  EXPECT_EQ(table.numberOr(8), 8);
  EXPECT_FALSE(table.nextRow());
}

TEST(AssetTable, NamesTheLineAtFault) {
  const TempFolder folder;
  const auto path = folder.write("t.csv", "a,b\n# Note\n12km,3\n");
  EXPECT_THAT([&] { AssetTable(path, "b,a"); }, ThrowsMessage<Error>(HasSubstr("line 1: the columns must be b,a")));
  AssetTable table(path, "a,b");
  ASSERT_TRUE(table.nextRow());
  EXPECT_THAT([&] { table.number(); }, ThrowsMessage<Error>(HasSubstr("t.csv, line 3: '12km' is not a number")));
}

}  // namespace
}  // namespace farside::test
