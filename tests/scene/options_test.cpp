#include "farside/options.h"

#include <gmock/gmock.h>

#include <set>

#include "farside/error.h"

namespace farside {
namespace {

TEST(Options, EachHasItsOwnKeyAndAcceptsItsDefault) {
  Options options;
  std::set<std::string> keys;
  for (const OptionInfo& option : options.list()) {
    EXPECT_TRUE(keys.insert(option.key).second) << option.key;
    EXPECT_NO_THROW(options.set(option.key, option.value)) << option.key;
  }
}

TEST(Options, TakeValuesOfEachType) {
  Options options;
  options.set("camera.exposure", "+1.5");
  options.set("tiles.triangles", "1e6");
  options.set("raster.occlusion", "false");
  options.set("raster.path", "hardware");
  EXPECT_EQ(options.exposureStops, 1.5);
  EXPECT_EQ(options.tilesTriangles, 1'000'000);
  EXPECT_FALSE(options.rasterOcclusion);
  EXPECT_EQ(options.rasterPath, "hardware");
}

TEST(Options, SomeNumbersMayBeLeftToTheScene) {
  Options options;
  options.set("clouds.coverage", "0");
  EXPECT_EQ(options.cloudCoverage, 0.0);
  options.set("clouds.coverage", "auto");
  EXPECT_EQ(options.cloudCoverage, std::nullopt);
  EXPECT_THROW(options.set("clouds.coverage", "2"), UsageError);
}

TEST(Options, ARefusalNamesTheKeyAndChangesNothing) {
  Options options;
  const auto refuses = [&](const char* key, std::initializer_list<const char*> values) {
    for (const char* value : values) {
      EXPECT_THAT([&] { options.set(key, value); }, testing::ThrowsMessage<UsageError>(testing::HasSubstr(key)))
          << value;
    }
  };
  refuses("tiles.error", {"", "0", "nan", "inf", "2px", "1,5"});
  refuses("tiles.memory", {"1.5", "1e30"});
  refuses("raster.path", {"", "hard", "auto compute"});
  refuses("tiles.eror", {"1"});
  EXPECT_EQ(options.tilesErrorPx, Options{}.tilesErrorPx);
  EXPECT_EQ(options.rasterPath, Options{}.rasterPath);
  options.renderSamples = 0;
  EXPECT_THROW(options.check(), UsageError);
}

}  // namespace
}  // namespace farside
