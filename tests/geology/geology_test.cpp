#include "ground/geology.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <cstring>
#include <map>
#include <numeric>

#include "cosmos/dice.h"
#include "farside/heights.h"
#include "geology/shaders.h"
#include "ground/invention.h"
#include "render/sculptor.h"
#include "support/device.h"
#include "terrain/grounds.h"

// The geology's shader, asked directly and through `heightsAt`.
namespace farside::test {
namespace {

constexpr const char* kOceanWorld = "g:w-0.2";

struct Workshop {
  explicit Workshop(const char* name)
      : geology(std::make_shared<Geology>(bodyNamed(name), queue)),
        radiusM(bodyOf(geology->body()).ellipsoid.radiiM.x) {}

  std::vector<wgsl::Sculpted> at(const std::vector<glm::dvec3>& directions, double cellM) {
    std::vector<wgsl::Stake> stakes;
    stakes.reserve(directions.size());
    for (const glm::dvec3& direction : directions) stakes.push_back(geology->stakeAt(direction));
    const StakeGroup all{static_cast<std::uint32_t>(stakes.size()), cellM};
    std::vector<wgsl::Sculpted> answers;
    sculptor.serve([&] { answers = geology->sculpt(stakes, {&all, 1}); });
    return answers;
  }

  std::span<const wgsl::Landmark> landmarks() {
    sculptor.serve([&] { geology->landmarks(); });
    return geology->landmarks();
  }

  std::shared_ptr<SculptQueue> queue = std::make_shared<SculptQueue>();
  std::shared_ptr<Geology> geology;
  double radiusM;
  Sculptor sculptor{sharedDevice(), queue};
};

std::vector<double> drawnAt(const std::vector<Location>& places, const Setup& setup) {
  std::vector<double> heightsM;
  for (const GroundHeight& point : heightsAt(places, setup).points) heightsM.push_back(point.drawnM);
  return heightsM;
}

/// East and north of a place on the Moon or on a body of another radius.
Location moved(const Location& from, glm::dvec2 stepM, double radiusM = 1'737'400) {
  const glm::dvec2 placeDeg = placeDegOf(enuAxesAt(geodeticFromLocation(from)) * glm::dvec3(stepM, radiusM));
  return {placeDeg.y, placeDeg.x};
}

double meanOf(std::span<const double> values) { return std::reduce(values.begin(), values.end()) / values.size(); }

TEST(Geology, CraterCountsFollowTheirPowerLaw) {
  constexpr std::size_t kPlaces = 1 << 16;
  constexpr std::size_t kBins = 20;
  const Workshop moon("moon");
  Dice dice(1);
  std::vector<wgsl::Stake> stakes(kPlaces);
  std::ranges::generate(stakes, [&] { return moon.geology->stakeAt(dice.direction()); });
  gpu::FrameGraph graph(sharedDevice());
  gpu::Resource perM2 = graph.zeros("counts", kPlaces * kBins * 4);
  const gpu::Pipeline counting(sharedDevice(), {shaders::crater_counts});
  graph.dispatch("count", counting,
                 {{{"recipe", graph.upload(bytesOf(moon.geology->recipe()))},
                   {"stakes", graph.upload(asBytes(stakes))},
                   {"perM2", perM2}}},
                 gpu::Grid{kPlaces / 64});
  std::vector<float> counts(kPlaces * kBins);
  graph.read(perM2, [&](const Bytes& bytes) { std::memcpy(counts.data(), bytes.data(), bytes.size()); });
  graph.submit();
  sharedDevice().finish();
  for (std::size_t bin = 0; bin < kBins; ++bin) {
    double sum = 0;
    for (std::size_t place = 0; place < kPlaces; ++place) sum += counts[place * kBins + bin];
    // With N(>D) = c / D², a bin holds half of those over its least size. Trask's saturated maria have c = 0.079.
    const double leastM = 4 * std::exp2(bin / 2.0);
    EXPECT_NEAR(2 * sum / kPlaces * leastM * leastM, 0.058, 0.005) << leastM << " m";
  }
}

TEST(Geology, TheMoonsSlopesOverAMetreAreThoseOfRegolith) {
  // Mare Tranquillitatis, the Descartes highlands and the far side.
  for (const Location& site : {Location{0.67, 23.47}, {-9, 15.5}, {20, 160}}) {
    Random random(2);
    std::vector<Location> places;
    for (int i = 0; i < 600; ++i) {
      const Location here = moved(site, random.inCube(5000));
      places.insert(places.end(), {here, moved(here, {1, 0}), moved(here, {0, 1})});
    }
    const std::vector<double> heightsM = drawnAt(places, {.body = "moon"});
    double squares = 0;
    for (std::size_t i = 0; i < places.size(); i += 3) {
      squares += std::pow(heightsM[i + 1] - heightsM[i], 2) + std::pow(heightsM[i + 2] - heightsM[i], 2);
    }
    const double slopeDeg = degreesFromRadians(std::atan(std::sqrt(squares / 600)));
    RecordProperty(std::to_string(std::lround(site.longitudeDeg)), std::to_string(slopeDeg));
    EXPECT_GT(slopeDeg, 5);
    EXPECT_LT(slopeDeg, 20);
  }
}

TEST(Geology, ContinuedGroundAveragesBackToLola) {
  const std::filesystem::path lola = sharedFile("data/moon/lola.tif");
  SKIP_WITHOUT(lola);
  Random random(3);
  for (int site = 0; site < 8; ++site) {
    const Location centre{random.between(-75, 75), random.between(-180, 180)};
    std::vector<Location> places;
    places.reserve(std::size_t{48} * 48);
    for (int i = 0; i < 48 * 48; ++i)
      places.push_back(moved(centre, (glm::dvec2(glm::ivec2(i % 48, i / 48)) - 23.5) * 2500.0));
    farside::Setup setup{.sources = {{lola.string()}}, .body = "moon"};
    const std::vector<double> continuedM = drawnAt(places, setup);
    setup.options.groundInvent = "false";
    const std::vector<double> measuredM = drawnAt(places, setup);
    const auto [lowM, highM] = std::ranges::minmax(measuredM);
    EXPECT_NE(continuedM, measuredM);
    EXPECT_NEAR(meanOf(continuedM), meanOf(measuredM), 0.02 * (highM - lowM))
        << centre.latitudeDeg << "," << centre.longitudeDeg;
  }
}

TEST(Geology, NamedLandformsAreThereWithNoData) {
  // The published height of each above what lies that far from its centre: a crater's rim, or a mountain's foot.
  const std::tuple<const char*, Location, double, double, double> landforms[] = {
      {"moon", {-43.296, -11.215}, 15e3, 42.6e3, -4700},   // Tycho
      {"moon", {-89.667, 129.783}, 2e3, 10.4e3, -4100},    // Shackleton
      {"mars", {18.408, 77.687}, 9e3, 23.7e3, -900},       // Jezero
      {"mars", {18.653, -133.803}, 50e3, 400e3, 21'000}};  // Olympus Mons
  for (const auto& [body, centre, innerM, outerM, riseM] : landforms) {
    std::vector<Location> places;
    for (int i = 0; i < 64; ++i) {
      const glm::dvec2 way(std::cos(i * kPi / 16), std::sin(i * kPi / 16));
      places.push_back(moved(centre, way * (i < 32 ? innerM : outerM), datumOf(bodyNamed(body)).ellipsoid.radiiM.x));
    }
    const std::vector<double> heightsM = drawnAt(places, {.body = body});
    const double foundM = meanOf(std::span(heightsM).first(32)) - meanOf(std::span(heightsM).last(32));
    EXPECT_NEAR(foundM / riseM, 1, 0.3) << centre.latitudeDeg;
  }
}

TEST(Geology, LeavesTheEarthsHeightFilesAloneUnlessAsked) {
  const TempFolder folder;
  std::string grid = "ncols 40\nnrows 40\nxllcorner 86\nyllcorner 28\ncellsize 0.01\n";
  for (int i = 0; i < 1600; ++i) grid += std::to_string(3000 + 200 * (i % 7)) + " ";
  folder.write(
      "a.prj",
      R"(GEOGCS["WGS 84",DATUM["WGS_1984",SPHEROID["WGS 84",6378137,298.257223563]],PRIMEM["0",0],UNIT["degree",0.0174532925199433]])");
  farside::Setup setup{.sources = {{folder.write("a.asc", grid).string()}}};
  const auto with = [&](const char* invent) {
    setup.options.groundInvent = invent;
    // In the file, and far off in the Karakoram.
    return drawnAt({{28.2013, 86.2027}, {35.9, 76.5}}, setup);
  };
  const std::vector<double> plainM = with("false");
  const std::vector<double> usualM = with("auto");
  EXPECT_EQ(usualM[0], plainM[0]);
  EXPECT_GT(std::abs(usualM[1] - plainM[1]), 5);
  EXPECT_GT(std::abs(with("true")[0] - plainM[0]), 0.5);
}

TEST(Geology, IsPreciseToTheCentimetreOnAWorldOfTheEarthsSize) {
  // With only landforms of 100 m and more, any bend over 25 cm is rounding.
  Workshop world("g:1c-2.1");
  Dice dice(4);
  std::vector<glm::dvec3> directions;
  for (int i = 0; i < 4000; ++i) {
    const glm::dvec3 up = dice.direction();
    const glm::dvec3 step = glm::normalize(glm::cross(up, dice.direction())) * (0.25 / world.radiusM);
    directions.insert(directions.end(), {up - step, up, up + step});
  }
  const std::vector<wgsl::Sculpted> ground = world.at(directions, 50);
  std::vector<double> errorsM;
  for (std::size_t i = 0; i < ground.size(); i += 3) {
    const double bendM = double{ground[i].surfaceM} + ground[i + 2].surfaceM - 2.0 * ground[i + 1].surfaceM;
    if (ground[i].waterDepthM < 0) errorsM.push_back(std::abs(bendM) / std::sqrt(6));
  }
  ASSERT_GT(errorsM.size(), 500U);
  std::ranges::sort(errorsM);
  RecordProperty("99th", std::to_string(errorsM[errorsM.size() * 99 / 100]));
  EXPECT_LT(errorsM[errorsM.size() * 99 / 100], 0.01);
}

TEST(Geology, NeighboursAgreeToTheLastBit) {
  for (const char* name : {"moon", "earth", "eros", kOceanWorld}) {
    Workshop workshop(name);
    const Terrain terrain(
        workshop.geology->body(), {}, {},
        std::make_shared<Invention>(workshop.geology, std::vector<GroundLayer>(), std::vector<HeldGround>(), false));
    // On an edge of the cube.
    for (const std::uint32_t level : {2, 6, 10, 16}) {
      const PatchKey key = PatchKey::under(directionOf({44.9999999, 33}), level);
      std::map<std::array<int, 3>, std::array<float, 2>> seen;
      std::size_t shared = 0;
      for (const PatchKey each : {key, *key.neighbour(1, 0), *key.neighbour(0, -1)}) {
        Patch patch;
        workshop.sculptor.serve([&] { patch = makePatch(terrain, each, nullptr, nullptr); });
        for (int i = 0; i < 65 * 65; ++i) {
          const glm::ivec3 vertex = each.vertex(i % 65, i / 65);
          const GroundSample& sample = patch.samples[(i / 65 + 1) * kPatchSide + i % 65 + 1];
          const std::array heightsM{sample.surfaceM, sample.waterDepthM};
          const auto [before, isNew] = seen.try_emplace({vertex.x, vertex.y, vertex.z}, heightsM);
          ASSERT_EQ(before->second, heightsM) << name << " " << level;
          shared += isNew ? 0 : 1;
        }
      }
      EXPECT_GE(shared, 130U);
    }
  }
}

TEST(Drainage, EveryRiverRunsDownToASeaOrALake) {
  for (const char* name : {kOceanWorld, "g:3-0.7"}) {
    Workshop world(name);
    const auto keyOf = [](const glm::ivec3& place) { return std::array{place.x, place.y, place.z}; };
    std::map<std::array<int, 3>, float> levelsM;
    std::vector<wgsl::Landmark> rivers;
    for (const wgsl::Landmark& it : world.landmarks()) {
      if (it.kind == wgsl::RIVER) rivers.push_back(it);
      if (it.kind == wgsl::RIVER || it.kind == wgsl::LAKE) levelsM[keyOf(it.centre)] = it.heightsM.x;
    }
    ASSERT_GT(rivers.size(), 500U) << name;
    std::vector<glm::dvec3> mouths;
    for (const wgsl::Landmark& river : rivers) {
      ASSERT_GE(river.heightsM.x, river.heightsM.y);
      const auto next = levelsM.find(keyOf(river.end));
      ASSERT_EQ(river.heightsM.y, next == levelsM.end() ? 0 : next->second);
      if (next == levelsM.end()) mouths.emplace_back(river.end);
    }
    // A node of the sea may fall on an island.
    const auto isSea = [](const wgsl::Sculpted& it) { return it.waterDepthM > 0; };
    EXPECT_GT(std::ranges::count_if(world.at(mouths, 2e3), isSea), 0.99 * mouths.size());
  }
}

TEST(Drainage, TheWaterThatIsDrawnNeverClimbs) {
  constexpr int kAcross = 1500;
  Workshop world(kOceanWorld);
  int tested = 0;
  for (const wgsl::Landmark& river : world.landmarks()) {
    if (river.kind != wgsl::RIVER || river.radiiM.x < 150 || river.banks != glm::vec2(1) || tested == 25) continue;
    const glm::dvec3 start = glm::normalize(glm::dvec3(river.centre));
    const glm::dvec3 end = glm::normalize(glm::dvec3(river.end));
    const glm::dvec3 aside =
        glm::normalize(glm::cross(start, end)) * (0.5 * world.geology->recipe().valleyM / world.radiusM);
    // Where it crosses three lines across its valley.
    std::vector<float> levelsM;
    for (const double along : {0.3, 0.5, 0.7}) {
      std::vector<glm::dvec3> line;
      line.reserve(kAcross);
      for (int i = 0; i < kAcross; ++i) line.push_back(glm::mix(start, end, along) + aside * (2.0 * i / kAcross - 1));
      // The sea may come into the valley.
      const auto depthOf = [](const wgsl::Sculpted& it) { return it.surfaceM == 0 ? -1 : it.waterDepthM; };
      const wgsl::Sculpted deepest = std::ranges::max(world.at(line, 20), {}, depthOf);
      if (depthOf(deepest) > 0) levelsM.push_back(deepest.surfaceM);
    }
    if (levelsM.size() < 3) continue;
    ++tested;
    EXPECT_GE(levelsM[0], levelsM[1] - 0.01);
    EXPECT_GE(levelsM[1], levelsM[2] - 0.01);
  }
  EXPECT_EQ(tested, 25);
}

}  // namespace
}  // namespace farside::test
