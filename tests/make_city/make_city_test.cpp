#include <gmock/gmock.h>

#include "io/transport.h"
#include "support/shell.h"
#include "tiles/inspect.h"

namespace farside::test {
namespace {

using testing::HasSubstr;

/// One block in Midtown Manhattan, wide enough to show in the coarsest tiles.
constexpr std::string_view kBlock =
    R"({"type": "Feature", "properties": {"height": 300}, "geometry": {"type": "Polygon",
  "coordinates": [[[-73.99, 40.745], [-73.975, 40.745], [-73.975, 40.755], [-73.99, 40.755], [-73.99, 40.745]]]}})";

TEST(MakeCity, WritesTheSameSoundTilesetEachTime) {
  const TempFolder folder;
  folder.write("block.geojson", kBlock);
  for (const char* name : {"a", "b"}) {
    const Ran ran = runIn(folder.path(), {MAKE_CITY_PROGRAM, "block.geojson", name, "2"});
    ASSERT_EQ(ran.exitCode, 0) << ran.errors;
  }
  for (const auto& file : std::filesystem::recursive_directory_iterator(folder.path() / "a")) {
    if (file.is_directory()) continue;
    EXPECT_TRUE(textOf(file) == textOf(folder.path() / "b" / relative(file, folder.path() / "a"))) << file;
  }

  JobPool pool;
  Transport transport({}, pool);
  const Source source{(folder.path() / "a").string()};
  const Inspection city = inspectSource(source, *transport.open(source), kWgs84, pool);
  EXPECT_THAT(city.problems, testing::IsEmpty());
  EXPECT_EQ(city.contents, 5);
  EXPECT_EQ(city.texels, 5 * 512 * 512);
  EXPECT_THAT(city.extensions, testing::IsSupersetOf({"KHR_draco_mesh_compression", "KHR_materials_unlit"}));
  EXPECT_NEAR(city.centre.value_or(Location{}).latitudeDeg, 40.75, 0.001);
  // The ground is 10 m up, and the bounds have equal margins above the roof and below the ground.
  EXPECT_NEAR(city.centre.value_or(Location{}).heightM, 10 + 300.0 / 2, 10);
}

TEST(MakeCity, SaysWhatIsWrongAndWritesNothing) {
  const TempFolder folder;
  folder.write("far.geojson", R"({"type": "Polygon", "coordinates": [[[0, 0], [0.001, 0], [0.001, 0.001]]]})");
  const Ran ran = runIn(folder.path(), {MAKE_CITY_PROGRAM, "far.geojson", "city"});
  EXPECT_EQ(ran.exitCode, 1);
  EXPECT_THAT(ran.errors, HasSubstr("Manhattan"));
  EXPECT_EQ(runIn(folder.path(), {MAKE_CITY_PROGRAM, "far.geojson", "city", "0"}).exitCode, 2);
  EXPECT_FALSE(exists(folder.path() / "city"));
}

}  // namespace
}  // namespace farside::test
