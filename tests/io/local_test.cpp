#include <gmock/gmock.h>

#include "io/client.h"
#include "io/gzip.h"

namespace farside::test {
namespace {

using testing::HasSubstr;

TEST(Local, FindsTheRootOfAFolder) {
  const TempFolder folder;
  EXPECT_NE(refusal({folder.path().string()}), "");
  folder.write("metadata.json", R"({"producer": "x"})");
  folder.write("a.glb", "a");
  EXPECT_EQ(Client({folder.path().string()}).root(), "a");
  folder.write("b.glb", "b");
  EXPECT_THAT(refusal({folder.path().string()}), HasSubstr("a.glb, b.glb"));
  folder.write("tileset.json", "root");
  EXPECT_EQ(Client({folder.path().string()}).root(), "root");
}

TEST(Local, NamesAMissingFile) {
  const Tiles tiles(1);
  EXPECT_THAT(refusal({(tiles.folder.path() / "gone.json").string()}), HasSubstr("gone.json: no such file"));
  EXPECT_THAT(Client({tiles.folder.path().string()}).follow("9.glb"), HasSubstr("9.glb: no such file"));
}

TEST(Local, StartsNeitherNetworkNorCacheUnlessOnline) {
  const Tiles tiles(1);
  const MockServer server(tiles.folder.path());
  TransportSettings settings = quickSettings();
  settings.cacheFolder = tiles.folder.path() / "cache";
  {
    Client client({tiles.folder.path().string()}, settings);
    EXPECT_EQ(client.follow("0.glb"), tiles.bodies[0]);
    EXPECT_THAT(client.follow(server.url("/0.glb")), HasSubstr("--online"));
  }
  EXPECT_EQ(server.count(), 0);
  EXPECT_FALSE(exists(settings.cacheFolder));
  settings.online = true;
  EXPECT_EQ(Client({tiles.folder.path().string()}, settings).follow(server.url("/0.glb")), tiles.bodies[0]);
}

TEST(Gzip, InflatesMembersAndLayers) {
  const auto inflate = [](const std::string& text) { return std::string(asText(*gunzip({text.begin(), text.end()}))); };
  const std::string zeros(3'000'000, '\0');
  EXPECT_TRUE(inflate(gzipped(zeros)) == zeros);
  EXPECT_EQ(inflate(gzipped("one") + gzipped("two")), "onetwo");
  EXPECT_EQ(inflate(gzipped(gzipped("twice"))), "twice");
  EXPECT_EQ(inflate(gzipped("")), "");
}

TEST(Gzip, RefusesEveryTruncationAndWhatInflatesPastTheLimit) {
  const Bytes whole = gzip(asBytes(noise(1, 200)));
  for (auto end = whole.begin() + 4; end != whole.end(); ++end) ASSERT_FALSE(gunzip({whole.begin(), end}));
  EXPECT_THAT(gunzip(gzip(Bytes(100'000)), 1000).error().what(), HasSubstr("limit"));
}

TEST(Files, AppearWholeOrNotAtAll) {
  const TempFolder folder;
  writeFile(folder.write("a", "old"), asBytes(std::string("new")));
  checkWritable(folder.path() / "b");
  EXPECT_THROW(writeFile(folder.path() / "absent" / "c", {}), Error);
  EXPECT_THROW(checkWritable(folder.path()), Error);
  EXPECT_EQ(contentsOf(folder.path()), "new");
  EXPECT_FALSE(exists(folder.path() / "b"));
}

}  // namespace
}  // namespace farside::test
