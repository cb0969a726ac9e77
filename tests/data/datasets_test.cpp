#include <algorithm>

#include "data/command.h"
#include "ground/archive_grids.h"
#include "ground/raster_module.h"
#include "mocks/mock_server.h"

namespace farside::test {
namespace {

using testing::AllOf;

// The shared grids have 4 samples a degree, and the archive's 16.
constexpr int kRows = 720;
constexpr int kColumns = 2 * kRows;
constexpr int kFiner = 4;

const ArchiveGrid& lola() { return archiveGrids()[0]; }
const ArchiveGrid& mola() { return archiveGrids()[1]; }

std::string coarseMoon() { return textOf(sharedFile("data/moon/ldem_4.img")); }

/// Big-endian radii from 0 degrees east, made from heights above the ellipsoid that start at 180 west.
std::string coarseMars() {
  const auto file = *rasterModule().openFile(sharedFile("data/mars/mola_above_ellipsoid.tif"));
  const std::vector<double> heightsM = *file->readValues({.size = {kColumns, kRows}});
  std::string bytes;
  for (int row = 0; row < kRows; ++row) {
    const double latitudeRad = glm::radians(90 - (row + 0.5) / 4);
    const double radiusM = 1 / std::hypot(std::cos(latitudeRad) / 3'396'190, std::sin(latitudeRad) / 3'376'200);
    for (int column = 0; column < kColumns; ++column) {
      const long sample = std::lround(heightsM[row * kColumns + (column + kRows) % kColumns] + radiusM - 3'396'000);
      bytes.push_back(static_cast<char>(sample >> 8));
      bytes.push_back(static_cast<char>(sample));
    }
  }
  return bytes;
}

std::string enlarged(const std::string& coarse) {
  std::string bytes;
  for (std::size_t row = 0; row < kRows; ++row) {
    std::string line;
    for (std::size_t x = 0; x < std::size_t{kFiner} * kColumns; ++x)
      line.append(coarse, 2 * (row * kColumns + x / kFiner), 2);
    for (int i = 0; i < kFiner; ++i) bytes += line;
  }
  return bytes;
}

std::string faultOf(ArchiveGrid grid, const std::string& coarse) {
  grid.rows = kRows;
  const auto samples = attempt([&] { return checkedSamples(grid, asBytes(coarse)); });
  return samples ? "" : samples.error().message();
}

class Datasets : public Command {
 protected:
  void SetUp() override { SKIP_WITHOUT(sharedFile("data")); }

  Ran get(const MockServer& archive, const Words& names) const {
    Words words{"data", "get", "--set=data.url=" + archive.url(), "--set=network.retries=0"};
    words.insert(words.end(), names.begin(), names.end());
    return farside(words);
  }

  json listing() const { return answer(farside({"data", "list", "--json"})); }
};

TEST_F(Datasets, TheRealGridsPassTheCheckAndDamagedOnesDoNot) {
  const std::string moon = coarseMoon();
  EXPECT_EQ(faultOf(lola(), moon), "");
  EXPECT_EQ(faultOf(mola(), coarseMars()), "");
  EXPECT_NE(faultOf(lola(), coarseMars()), "");
  EXPECT_THAT(faultOf(lola(), moon.substr(1) + ' '), HasSubstr("impossible height"));
  EXPECT_THAT(faultOf(lola(), std::string(moon).replace(9000, 22, "<html>Sign in</html>\r\n")),
              HasSubstr("impossible height"));
  EXPECT_THAT(faultOf(lola(), std::string(moon).replace(8192, 70'000, 70'000, '\0')), HasSubstr("blank"));
  EXPECT_THAT(faultOf(lola(), moon.substr(kColumns) + moon.substr(0, kColumns)), HasSubstr("it puts Mare"));
}

TEST_F(Datasets, ABrokenDownloadResumesAndIsThenUsedUnasked) {
  const std::string moon = enlarged(coarseMoon());
  std::atomic<bool> isBroken = true;
  const MockServer archive([&](const Asked& asked) {
    if (!asked.path.ends_with("/lola_gdr/cylindrical/img/ldem_16.img")) return Answer{404};
    return Answer{.body = moon, .cutOff = isBroken && asked.header("range").starts_with("bytes=4194304-")};
  });
  const Words highest{"--body=moon", "--at=5.375,-158.625"};
  const Ran broken = get(archive, {"moon"});
  EXPECT_EQ(broken.exitCode, 1);
  EXPECT_THAT(broken.errors, AllOf(HasSubstr("lola: 0%. 12%\n"), HasSubstr("breaking off")));
  const json before = height(highest);
  EXPECT_TRUE(before["measured_m"].is_null());
  EXPECT_THAT(before["warnings"].dump(), HasSubstr("farside data get lola"));

  isBroken = false;
  const Ran resumed = get(archive, {"lola"});
  EXPECT_EQ(resumed.exitCode, 0);
  EXPECT_THAT(resumed.errors, testing::MatchesRegex("farside: downloading lola: 12%[0-9%. ]* 100%\n"));
  EXPECT_EQ(get(archive, {"lola"}).errors, "");
  EXPECT_EQ(archive.count(), 17);
  EXPECT_EQ(listing()["datasets"][0]["path"], (cache() / "heights/lola.tif").string());
  EXPECT_FALSE(exists(cache() / "heights/lola.pieces"));

  EXPECT_EQ(height(highest)["measured_m"], 10'504);
  answer(farside({"render", "--body=moon", "--at=5.375,-158.625,30000", "--look=0,-90", "--fov=1", "--size=1x1",
                  "--json", "--set=raster.path=hardware", "-o", "a.png", "--depth", "depth.npy"}));
  EXPECT_NEAR(array("depth.npy", "(1, 1)")[0], 30'000 - 10'504, 200);

  folder.write("flat.asc", "ncols 4\nnrows 2\nxllcorner -180\nyllcorner -90\ncellsize 90\n7 7 7 7\n7 7 7 7\n");
  EXPECT_EQ(height({"flat.asc", highest[0], highest[1]})["measured_m"], 7);
}

TEST_F(Datasets, ADamagedFileIsDiscardedAndTheOtherIsStillInstalled) {
  const std::string mars = enlarged(coarseMars());
  const MockServer archive([&](const Asked& asked) {
    return Answer{.body = mars, .honoursRange = !asked.path.ends_with("/meg016/megr90n000eb.img")};
  });
  const Ran ran = get(archive, {});
  EXPECT_EQ(ran.exitCode, 1);
  EXPECT_THAT(ran.errors, HasSubstr("ldem_16.img: arrived damaged"));
  EXPECT_EQ(std::ranges::distance(std::filesystem::directory_iterator(cache() / "heights")), 1);
  const json olympus = height({"--body=mars", "--at=17.375,-133.125"});
  EXPECT_NEAR(olympus["measured_m"].get<double>(), 22'848, 1);
  EXPECT_TRUE(olympus["assumptions"].empty());
}

TEST_F(Command, ClearRemovesOnlyWhatIsNamedAndNothingOfTheUsers) {
  for (const char* name :
       {"heights/lola.tif", "heights/mola.pieces/0", "heights/mine.tif", "http-1.sqlite", "celestrak/a"})
    folder.write(cache() / name, "12345");
  expectRefusal(farside({"data", "clear", "lola", "../.."}), 2, {"not a dataset", "lola or mola"});
  EXPECT_THAT(farside({"data", "list"}).out, AllOf(HasSubstr("lola.tif"), HasSubstr("not installed")));
  const json left = answer(farside({"data", "clear", "lola", "--json"}));
  EXPECT_TRUE(left["datasets"][0]["path"].is_null());
  EXPECT_EQ(left["cache_bytes"], 5);
  EXPECT_EQ(answer(farside({"data", "clear", "cache", "--json"}))["cache_bytes"], 0);
  EXPECT_TRUE(exists(cache() / "heights/mola.pieces"));
  answer(farside({"data", "clear", "--json"}));
  EXPECT_FALSE(exists(cache() / "heights/mola.pieces"));
  EXPECT_EQ(textOf(cache() / "heights/mine.tif") + textOf(cache() / "celestrak/a"), "1234512345");
}

TEST_F(Command, GetFailsBeforeAskingIfItCouldNotKeepTheFile) {
  const MockServer archive(folder.path());
  const std::string setting = "--set=data.url=" + archive.url();
  expectRefusal(farside({"data", "get", "lola", "venus", setting}), 2, {"venus", "not a dataset"});
  folder.write(cache(), "a file");
  expectRefusal(farside({"data", "get", "lola", setting}), 1, {"folder cannot be made"});
  EXPECT_EQ(archive.count(), 0);
}

}  // namespace
}  // namespace farside::test
