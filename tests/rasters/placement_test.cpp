#include <fmt/format.h>

#include <numbers>

#include "ground/inspect.h"
#include "ground/sea_level.h"
#include "rasters/rasters.h"

namespace farside::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

constexpr double kMoonRadiusM = 1'737'400;

double slope(glm::dvec2 place) { return 300 * place.x - 50 * place.y; }

/// Smooth over the whole sphere, and sloping at the poles.
double swell(glm::dvec2 placeDeg) {
  const glm::dvec3 up = upAt({glm::radians(placeDeg.y), glm::radians(placeDeg.x)});
  return 1000 * up.x + 2000 * up.y + 500 * up.z;
}

TEST_F(Rasters, EachFormatHoldsTheSameSlope) {
  const Grid grid{.crs = "EPSG:4326"};
  for (const char* name :
       {"a.tif", "b.asc", "c.img", "d.bil", "e.cub", "f.bt", "g.sdat", "h.ers", "i.gpkg", "j.xyz", "k.pix"}) {
    const GroundLayer layer = open({.address = write(name, grid, {slope}), .datum = HeightDatum::Ellipsoid});
    ASSERT_TRUE(layer.heights) << name;
    for (const double spacingM : {0.0, 10.0, 2000.0}) {
      EXPECT_NEAR(heightAt(layer, {10.3123, 49.7071}, spacingM).heightM, slope({10.3123, 49.7071}), 1e-3) << name;
    }
  }
}

TEST_F(Rasters, SouthUpAndAcrossTheAntimeridian) {
  const GroundLayer layer = open({write("a.tif", {.corner = {179.7, -20}, .step = {0.01, 0.01}}, {slope})});
  EXPECT_NEAR(heightAt(layer, {179.9, -19.9}).heightM, slope({179.9, -19.9}), 0.01);
  EXPECT_NEAR(heightAt(layer, {-179.8, -19.5}).heightM, slope({180.2, -19.5}), 0.01);
  EXPECT_NEAR(layer.heights->extent().westDeg, 179.7, 1e-9);
  EXPECT_NEAR(layer.heights->extent().eastDeg, 180.34, 1e-9);
  const Inspection inspection = inspectGround(layer);
  EXPECT_EQ(inspection.kind, "heights");
  EXPECT_EQ(inspection.texels, 64 * 64);
  EXPECT_NEAR(inspection.centre->longitudeDeg, -179.98, 1e-9);
  EXPECT_NEAR(inspection.sizeM[1], 71'000, 500);
  Survey elsewhere{.box = {0, -30, 10, 0}};
  EXPECT_EQ(layer.heights->spacingM(elsewhere), INFINITY);
  Survey there{.box = {-180, -30, -170, 0}};
  EXPECT_NEAR(layer.heights->spacingM(there), 1113, 1);
}

TEST_F(Rasters, ARotatedGridFollowsItsWorldFile) {
  const Grid grid{.step = {0, 0}, .crs = ""};
  int count = 0;
  const std::string path = write("a.tif", grid, {[&](glm::dvec2) { return count++; }});
  folder_.write("a.tfw", "0.008\r\n0.006\r\n0.006\r\n-0.008\r\n10\r\n50\r\n");
  const glm::dvec2 placeDeg = glm::dvec2(10, 50) + 20.0 * glm::dvec2(0.008, 0.006) + 30.0 * glm::dvec2(0.006, -0.008);
  const GroundLayer layer = open({.address = path, .datum = HeightDatum::Ellipsoid});
  EXPECT_NEAR(heightAt(layer, placeDeg).heightM, 30 * 64 + 20, 1e-6);
  EXPECT_EQ(heightAt(layer, {10.01, 49.6}).weight, 0);
}

TEST_F(Rasters, GlobalGridsHaveNoSeamAndOneHeightAtEachPole) {
  const double degreeM = kMoonRadiusM * std::numbers::pi / 180;
  const Grid grids[] = {{{360, 180}, {-180, 90}, {1, -1}, "IAU_2015:30100"},
                        {{360, 180}, {0, 90}, {1, -1}, "IAU_2015:30100"},
                        {{361, 181}, {-180.5, 90.5}, {1, -1}, "IAU_2015:30100"},
                        {{360, 180}, {0, 90 * degreeM}, {degreeM, -degreeM}, "IAU_2015:30110"}};
  for (const Grid& grid : grids) {
    const GroundLayer layer = open({write("a.tif", grid, {[&](glm::dvec2 at) { return swell(at / grid.step.x); }})});
    EXPECT_EQ(layer.body, kMoon);
    EXPECT_FALSE(inspectGround(layer).centre);
    for (const double spacingM : {0.0, 100.0, 1e5, 5e5}) {
      SCOPED_TRACE(fmt::format("{} from {} at {} m", grid.crs, grid.corner.x, spacingM));
      const auto at = [&](double x, double y) { return heightAt(layer, {x, y}, spacingM); };
      for (const double x : {-180.0, -90.3, 0.0, 0.2, 179.9}) {
        EXPECT_NEAR(at(x, 20).heightM, swell({x, 20}), 0.3 + spacingM * 4e-5);
        EXPECT_EQ(at(x, 90).heightM, at(33, 90).heightM);
        EXPECT_EQ(at(x, -90).weight, 1);
      }
      EXPECT_NEAR(at(-180, 20).heightM, at(180, 20).heightM, 1e-6);
      EXPECT_NEAR(at(-1e-9, 20).heightM, at(1e-9, 20).heightM, 1e-6);
    }
  }
}

TEST_F(Rasters, PolarStereographicFollowsItsClosedForm) {
  const auto plane = [](glm::dvec2 mapM) { return 0.01 * mapM.x + 0.003 * mapM.y; };
  const GroundLayer layer = open({write("a.tif", {{100, 100}, {-1e5, 1e5}, {2000, -2000}, "IAU_2015:30135"}, {plane})});
  EXPECT_EQ(layer.heights->extent().southDeg, -90);
  EXPECT_EQ(inspectGround(layer).centre->latitudeDeg, -90);
  for (const glm::dvec2 placeDeg : {glm::dvec2(0, -90), {40, -88}, {-180, -87.5}, {-100, -89.99}}) {
    const double distanceM = 2 * kMoonRadiusM * std::tan(glm::radians(90 + placeDeg.y) / 2);
    const double turn = glm::radians(placeDeg.x);
    EXPECT_NEAR(heightAt(layer, placeDeg, 100).heightM, plane(distanceM * glm::dvec2(std::sin(turn), std::cos(turn))),
                1e-3);
  }
  EXPECT_EQ(heightAt(layer, {0, 90}).weight, 0);
}

TEST_F(Rasters, UtmMeetsTheMeridianArc) {
  // WGS 84's meridian is 4,984,944.378 m long up to 45 degrees.
  const glm::dvec2 mapM(500'000, 0.9996 * 4'984'944.378);
  const Grid grid{.corner = mapM + glm::dvec2(-30, 30), .step = {1, -1}, .crs = "EPSG:32632"};
  const auto path = write("a.tif", grid, {[&](glm::dvec2 at) { return at.x - mapM.x + at.y - mapM.y; }});
  const GroundLayer layer = open({path});
  EXPECT_NEAR(heightAt(layer, {9, 45}).heightM, seaLevelM(kEarth, {9, 45}), 0.002);
  EXPECT_THAT(layer.assumptions, ElementsAre(HasSubstr("above sea level")));
  EXPECT_EQ(heightAt(layer, {-171, 45}).weight, 0);
  const GroundLayer told = open({.address = path, .shiftM = 7, .datum = HeightDatum::Ellipsoid});
  EXPECT_NEAR(heightAt(told, {9, 45}).heightM, 7, 0.002);
  EXPECT_TRUE(told.assumptions.empty());
}

TEST_F(Rasters, UnitsAndVerticalSystems) {
  const Field thousand = [](glm::dvec2) { return 1000; };
  const glm::dvec2 placeDeg(-73.98, 40.75);
  const double seaM = seaLevelM(kEarth, placeDeg);
  const auto check = [&](Grid grid, const Words& options, double expectedM, std::size_t assumptions) {
    if (grid.step.x < 1) grid.corner = {-74.2, 41};
    const GroundLayer layer = open({write("a.tif", grid, {thousand}, options)});
    EXPECT_NEAR(heightAt(layer, placeDeg).heightM, expectedM, 1e-4) << grid.crs << grid.bandXml;
    EXPECT_EQ(layer.assumptions.size(), assumptions) << grid.crs << grid.bandXml;
  };
  check({}, {}, 1000, 0);
  check({}, {"-ot", "Int16", "-a_scale", "0.1", "-a_offset", "-30"}, 70, 0);
  check({.bandXml = "<UnitType>ft</UnitType>"}, {}, 304.8, 0);
  check({.crs = "EPSG:4326+5773"}, {}, 1000 + seaM, 0);
  check({.crs = "EPSG:4326+5715"}, {}, -1000 + seaM, 0);
  check({.corner = {9.6e5, 2.4e5}, .step = {1000, -1000}, .crs = "EPSG:2263+6360"}, {}, 304.8006 + seaM, 0);
  check({.corner = {9.6e5, 2.4e5}, .step = {1000, -1000}, .crs = "EPSG:2263"}, {}, 304.8006 + seaM, 2);
}

TEST_F(Rasters, RadiiBecomeHeightsAboveTheEllipsoid) {
  const Grid grid{{360, 180}, {0, 90}, {1, -1}, "IAU_2015:49900"};
  const GroundLayer layer = open({write("a.tif", grid, {[](glm::dvec2) { return 3'390'000.125; }}, {})});
  EXPECT_EQ(layer.body, findBody("mars"));
  EXPECT_NEAR(heightAt(layer, {0, 0}).heightM, 3'390'000.125 - 3'396'190, 1e-3);
  EXPECT_NEAR(heightAt(layer, {0, 90}).heightM, 3'390'000.125 - 3'376'200, 1e-3);
}

TEST_F(Rasters, ArchiveLabelsCountFromZeroOrOne) {
  std::vector<std::int16_t> values(std::size_t{360} * 180);
  for (int i = 0; i < 360 * 180; ++i) values[i] = static_cast<std::int16_t>(i % 360 + 100 * (i / 360));
  const auto image = folder_.write("GRID.IMG", asText(asBytes(values)));
  for (const auto& [product, first] : {std::pair("LRO-L-LOLA-4-GDR-V1.0", 0), {"MGS-M-MOLA-5-MEGDR-L3-V1.0", 1}}) {
    const auto label = folder_.write("GRID.LBL", fmt::format(R"(PDS_VERSION_ID = PDS3
RECORD_TYPE = FIXED_LENGTH
RECORD_BYTES = 720
^IMAGE = "GRID.IMG"
DATA_SET_ID = "{}"
TARGET_NAME = MOON
OBJECT = IMAGE
  LINES = 180
  LINE_SAMPLES = 360
  SAMPLE_TYPE = LSB_INTEGER
  SAMPLE_BITS = 16
  SCALING_FACTOR = 0.5
  OFFSET = 1737400.
END_OBJECT = IMAGE
OBJECT = IMAGE_MAP_PROJECTION
  MAP_PROJECTION_TYPE = "SIMPLE CYLINDRICAL"
  A_AXIS_RADIUS = 1737.4 <km>
  C_AXIS_RADIUS = 1737.4 <km>
  CENTER_LATITUDE = 0
  CENTER_LONGITUDE = 180
  MAP_SCALE = 30.32335 <km/pix>
  LINE_PROJECTION_OFFSET = {}
  SAMPLE_PROJECTION_OFFSET = {}
END_OBJECT = IMAGE_MAP_PROJECTION
END
)",
                                                             product, 89.5 + first, 179.5 + first));
    for (const auto& path : {label, image}) {
      const GroundLayer layer = open({path});
      EXPECT_EQ(layer.body, kMoon);
      EXPECT_NEAR(heightAt(layer, {-59.5, 79.5}).heightM, 0.5 * (300 + 100 * 10), 0.01) << product;
    }
  }
}

TEST(RealRasters, MatchTheirPublishedHeights) {
  SKIP_WITHOUT(sharedFile("data"));
  const auto check = [](const char* file, const char* body, glm::dvec2 placeDeg, double expectedM, double toleranceM) {
    const GroundLayer layer = open({sharedFile(file)});
    EXPECT_EQ(layer.body, findBody(body)) << file;
    EXPECT_NEAR(heightAt(layer, placeDeg).heightM, expectedM, toleranceM) << file;
  };
  check("data/moon/lola.tif", "moon", {-158.625, 5.375}, 10'504, 0.01);
  check("data/mars/mola_above_areoid.tif", "mars", {-133.125, 17.375}, 21'134, 0.01);
}

}  // namespace
}  // namespace farside::test
