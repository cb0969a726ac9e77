#include <fmt/format.h>
#include <gmock/gmock.h>

#include "core/units.h"
#include "cosmos/satellite_layer.h"
#include "io/files.h"
#include "support/fixtures.h"

namespace farside::test {
namespace {

using testing::HasSubstr;

const Instant kEpoch = *parseInstant("2026-05-01T00:00Z");

struct Row {
  std::string name;
  int number = 0;
  double anomalyDeg = 0;
  double revolutionsPerDay = 15.5;
  double eccentricity = 0.0005;
  double drag = 0;
  std::string epoch = "2026-05-01T00:00:00";
};

class Layer : public testing::Test, public Executor {
 public:
  void submit(double /*priority*/, std::function<void()> job) override { jobs.push_back(std::move(job)); }

  void open(const std::vector<Row>& rows, const std::string& trails = "") {
    layer = std::make_unique<SatelliteLayer>(*this, trails);
    add(rows);
  }

  std::vector<Problem> add(const std::vector<Row>& rows) const {
    std::string csv =
        "OBJECT_NAME,NORAD_CAT_ID,OBJECT_ID,MEAN_ANOMALY,MEAN_MOTION,ECCENTRICITY,BSTAR,EPOCH,INCLINATION,"
        "RA_OF_ASC_NODE,ARG_OF_PERICENTER\n";
    for (const Row& row : rows) {
      csv += fmt::format("{},{},2020-{:03}A,{},{},{},{},{},51.6,10,20\n", row.name, row.number, row.number % 1000,
                         row.anomalyDeg, row.revolutionsPerDay, row.eccentricity, row.drag, row.epoch);
    }
    return layer->add("a.csv", asBytes(csv));
  }

  std::uint32_t numberOf(const char* name) const { return (*layer->find(name, kEpoch))->number; }

  std::vector<std::function<void()>> jobs;
  std::unique_ptr<SatelliteLayer> layer;
};

TEST_F(Layer, FindsByNumberNameDesignatorOrUniquePart) {
  open({{"ISS (ZARYA)", 25544}, {"SWISSCUBE", 7, 50}, {"STARLINK-1", 100001, 90}, {"STARLINK-12", 100002, 99}});
  for (const char* name : {"25544", "iss", "ISS (ZARYA)", "zarya", "2020-544A", "20544a"})
    EXPECT_EQ(numberOf(name), 25544) << name;
  EXPECT_EQ(numberOf("A0002"), 100002);
  EXPECT_EQ(numberOf("starlink 1"), 100001);
  EXPECT_THAT(layer->find("starlink", kEpoch)->error().message(), HasSubstr("fits 2 satellites"));
  for (const char* name : {"12", "hubble", "", "()"}) EXPECT_FALSE(layer->find(name, kEpoch)) << name;
  EXPECT_EQ(layer->station(kEpoch)->positionM, (*layer->find("iss", kEpoch))->state.positionM);

  open({{"SWISSCUBE", 7}});
  EXPECT_FALSE(layer->find("ISS", kEpoch));
  EXPECT_FALSE(layer->station(kEpoch));
}

TEST_F(Layer, KeepsTheNewestOfDuplicatesAcrossCatalogues) {
  open({{.name = "OLD", .number = 1, .epoch = "2026-04-01T00:00:00"}, {"NEW", 1}});
  add({{.name = "OLDER", .number = 1, .epoch = "2026-03-01T00:00:00"}, {"OTHER", 2}});
  EXPECT_EQ(layer->size(), 2);
  EXPECT_EQ((*layer->find("1", kEpoch))->name, "NEW");
}

TEST_F(Layer, WarnsOfBadRecordsAndRefusesACatalogueOfNothingElse) {
  open({{"GOOD", 1}});
  EXPECT_THAT(add({{"GOOD", 2}, {"BAD", 3, 999}}),
              testing::ElementsAre(testing::Field(&Problem::where, "a.csv: line 3, MEAN_ANOMALY")));
  EXPECT_THROW(add({{"BAD", 3, 999}}), Error);
  EXPECT_THROW(add({}), Error);
  EXPECT_EQ(layer->size(), 2);
}

TEST_F(Layer, CountsTheDecayedTheDockedAndTheStale) {
  open({{.name = "FALLING", .number = 1, .revolutionsPerDay = 16.2, .drag = 0.01},
        {"SHIP", 2, 0.02},
        {"CHASER", 3, 1},
        {.name = "FRESH", .number = 4, .epoch = "2026-05-20T00:00:00"},
        {"ISS (ZARYA)", 25544}});
  const Instant later{kEpoch.utcS + 20 * kSecondsPerDay};
  const auto snapshot = layer->exact(later);
  EXPECT_EQ(std::tuple(snapshot->decayed, snapshot->docked, snapshot->stale), std::tuple(1, 1, 2));
  std::vector<bool> drawn;
  for (const SatellitePoint& point : snapshot->points) drawn.push_back(point.reflectingAreaM2 > 0);
  EXPECT_THAT(drawn, testing::ElementsAre(false, false, true, true, false));
  EXPECT_EQ(snapshot->points[2].staleness, 1);
  EXPECT_EQ(snapshot->points[3].staleness, 0);
  EXPECT_TRUE((*layer->find("chaser", later))->isStale);
  EXPECT_THAT(layer->find("falling", later)->error().message(), HasSubstr("has decayed"));
}

TEST_F(Layer, HidesTheRealStationsModulesAndShips) {
  const auto file = sharedFile("data/satellites/stations_2026-04-27.tle");
  SKIP_WITHOUT(file);
  SatelliteLayer real(*this, "");
  real.add("", *readFile(file));
  // Six at the ISS and four at Tiangong. Progress MS-34 is still on its way.
  EXPECT_EQ(real.exact(*parseDate("2026-04-27"))->docked, 10);
}

TEST_F(Layer, AStarlinkIsOfMagnitudeFiveAndAHalf) {
  open({{"STARLINK-1", 1}});
  const double phaseAt90 = 2 / (3 * kPi * kPi);
  EXPECT_NEAR(-26.74 - 2.5 * std::log10(layer->exact(kEpoch)->points[0].reflectingAreaM2 * phaseAt90 / 1e12), 5.5, 0.2);
}

TEST_F(Layer, ATrailIsOneSmoothOrbitThatEndsAtItsSatellite) {
  open({{"OTHER", 1}, {"MOLNIYA", 2, 130, 2.006, 0.72}}, "molniya, 2");
  const auto snapshot = layer->exact(kEpoch);
  const std::vector<glm::vec3>& trailM = snapshot->trailsM;
  ASSERT_EQ(trailM.size(), kTrailPoints);
  EXPECT_EQ(trailM.back(), snapshot->points[1].positionM);
  EXPECT_LT(glm::distance(trailM.front(), trailM.back()), 200e3);
  double turnedRad = 0;
  for (std::size_t i = 1; i < kTrailPoints; ++i) {
    const double stepRad = std::acos(glm::dot(glm::normalize(trailM[i - 1]), glm::normalize(trailM[i])));
    EXPECT_LT(stepRad, radiansFromDegrees(8));
    turnedRad += stepRad;
  }
  EXPECT_NEAR(turnedRad, 2 * kPi, 0.02);
}

TEST_F(Layer, DrawsAtMost256Trails) {
  std::vector<Row> rows(300, {"STARLINK"});
  for (std::size_t i = 0; i < rows.size(); ++i) rows[i].number = static_cast<int>(i);
  open(rows, "star");
  EXPECT_EQ(layer->exact(kEpoch)->trailsM.size(), 256 * kTrailPoints);
}

TEST_F(Layer, LatestNeverWaitsAndItsJobsOutliveIt) {
  open({{"ONE", 1}});
  EXPECT_EQ(layer->latest(kEpoch), nullptr);
  EXPECT_EQ(layer->latest({kEpoch.utcS + 5}), nullptr);
  ASSERT_EQ(jobs.size(), 1);
  jobs[0]();
  const auto first = layer->latest({kEpoch.utcS + 0.9});
  EXPECT_EQ(first->instant.utcS, kEpoch.utcS);
  EXPECT_EQ(jobs.size(), 1);
  EXPECT_EQ(layer->latest({kEpoch.utcS - 1}), first);
  ASSERT_EQ(jobs.size(), 2);
  EXPECT_EQ(layer->exact({kEpoch.utcS + 0.5})->instant.utcS, kEpoch.utcS + 0.5);
  layer.reset();
  jobs[1]();
}

struct Survey {
  glm::dvec3 lowM{INFINITY};
  glm::dvec3 highM{-INFINITY};
  std::size_t triangles = 0;
  std::size_t insideOut = 0;
};

Survey survey(const Model& model) {
  Survey found;
  for (const Mesh& mesh : model.meshes) {
    for (const Primitive& part : mesh.primitives) {
      for (const glm::vec3& positionM : part.positionsM) {
        found.lowM = glm::min(found.lowM, transformPoint(mesh.instances[0].modelFromMesh, positionM));
        found.highM = glm::max(found.highM, transformPoint(mesh.instances[0].modelFromMesh, positionM));
      }
      for (std::size_t i = 0; i < part.indices.size(); i += 3, ++found.triangles) {
        const auto corner = [&](std::size_t k) { return part.positionsM[part.indices[i + k]]; };
        const glm::vec3 front = glm::cross(corner(1) - corner(0), corner(2) - corner(0));
        found.insideOut += glm::dot(front, part.normals[part.indices[i]]) > 0 ? 0 : 1;
      }
    }
  }
  return found;
}

TEST(Station, TheBuiltInModelIsSmallAndOfTrueSize) {
  const Survey found = survey(stationModel());
  EXPECT_LT(found.triangles, 3000);
  EXPECT_EQ(found.insideOut, 0);
  EXPECT_NEAR(found.highM.y - found.lowM.y, 108.5, 1);
  EXPECT_NEAR(found.highM.x - found.lowM.x, 73, 7);
}

TEST(Station, AUsersModelIsCentredAndScaled) {
  EXPECT_THROW(stationModel(asBytes(std::string("not a model"))), Error);
  const auto file = sharedFile("data/satellites/iss.glb");
  SKIP_WITHOUT(file);
  const Survey found = survey(stationModel(*readFile(file)));
  EXPECT_NEAR(found.highM.y - found.lowM.y, 108.5, 1e-6);
  EXPECT_NEAR(found.highM.y, -found.lowM.y, 1e-6);
  // The wings reach furthest aft, though this file has stray parts far ahead of the station.
  EXPECT_NEAR(found.lowM.x, -36, 2);
}

}  // namespace
}  // namespace farside::test
