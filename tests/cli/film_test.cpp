#include "cli/cli.h"

namespace farside::test {
namespace {

class Fly : public Cli {
 protected:
  Fly() {
    folder.write("path.json",
                 R"([{"at": [0, 0, 30], "look": [0, -90]}, {"seconds": 1, "at": [0, 0.0001, 60], "look": [40, -80]}])");
  }

  Ran fly(Words arguments) const {
    arguments.insert(arguments.begin(), {"fly", "square.glb", "--path=path.json", "--fps=5", "--size=64x48", "--json",
                                         "--set=raster.path=compute"});
    return run(arguments);
  }

  bool has(const char* name) const { return exists(folder.path() / name); }
};

TEST_F(Fly, APartOfAFilmHasTheSameBytesAsTheWhole) {
  const auto outputs = [](const std::string& to) -> Words {
    return {
        "-o", to + "/%02d.png", "--flow", to + "/flow%d.npy", "--labels", to + "/id%d.exr", "--set=camera.shutter=180"};
  };
  EXPECT_EQ(json::parse(fly(outputs("whole")).out)["frames"], 6);
  Words part = outputs("a/part");
  part.emplace_back("--frames=3:5");
  EXPECT_EQ(json::parse(fly(part).out)["drawn"], 2);
  EXPECT_EQ(file("a/part/03.png"), file("whole/03.png"));
  EXPECT_NE(file("whole/04.png"), file("whole/03.png"));
  EXPECT_EQ(array("a/part/flow3.npy", "(48, 64, 2)"), array("whole/flow3.npy", "(48, 64, 2)"));
  EXPECT_THAT(file("whole/id5.exr"), testing::StartsWith("\x76\x2f\x31\x01"));
  EXPECT_FALSE(has("a/part/05.png"));
  EXPECT_EQ(std::ranges::distance(std::filesystem::directory_iterator(folder.path() / "whole")), 18);
}

TEST_F(Fly, ACityTooFarToSeeIsNotCredited) {
  folder.write("away.json", R"([{"place": "helsinki"}, {"seconds": 1, "at": [60.17, 24.94, 1e8], "look": [0, -90]}])");
  const Ran ran = run({"fly", "--path=away.json", "--fps=1", "--size=64x48", "--bare", "-o", "%d.png",
                       "--report=%d.json", "--set=raster.path=compute"});
  ASSERT_EQ(ran.exitCode, 0) << ran.errors;
  EXPECT_THAT(file("0.json"), testing::HasSubstr("OpenStreetMap"));
  EXPECT_THAT(file("1.json"), testing::Not(testing::HasSubstr("OpenStreetMap")));
}

TEST_F(Fly, ARunThatWasCutShortResumesButOnlyForTheSameFilm) {
  const auto cutShort = [&] {
    std::filesystem::remove(folder.path() / "f/4.png");
    std::filesystem::create_directories(folder.path() / "f/4.png");
    EXPECT_EQ(fly({"-o", "f/%d.png"}).exitCode, 1);
    std::filesystem::remove(folder.path() / "f/4.png");
  };
  cutShort();
  const json resumed = json::parse(fly({"-o", "f/%d.png"}).out);
  EXPECT_EQ(resumed["resumed"], 4);
  EXPECT_EQ(resumed["drawn"], 2);
  cutShort();
  EXPECT_EQ(json::parse(fly({"-o", "f/%d.png", "--fov=30"}).out)["drawn"], 6);
}

TEST_F(Fly, MakesAVideoAndAPreview) {
  EXPECT_EQ(fly({"-o", "sheet.png", "--preview"}).exitCode, 0);
  EXPECT_EQ(file("sheet.png").substr(16, 8), std::string("\0\0\x01\x80\0\0\0\xc0", 8));
  if (runIn(folder.path(), {"ffprobe", "-version"}).exitCode != 0) GTEST_SKIP() << "ffmpeg is absent";
  EXPECT_EQ(fly({"-o", "100% -a $b.mp4", "--seconds=2"}).exitCode, 0);
  const Words count{"ffprobe", "-v",  "error",         "-show_entries", "stream=nb_frames,width",
                    "-of",     "csv", "100% -a $b.mp4"};
  EXPECT_EQ(runIn(folder.path(), count).out, "stream,64,10\n");
  EXPECT_FALSE(has("100% -a $b.mp4.frames"));
}

TEST_F(Fly, RefusesWhatItCannotMake) {
  expectRefusal(fly({"-o", "x.png"}), 2, {"x.png", "%05d"});
  expectRefusal(fly({"-o", "%d.png", "--depth=d.npy"}), 2, {"d.npy", "number"});
  expectRefusal(fly({"-o", "%d.png", "--frames=7:9"}), 2, {"6 frames"});
  expectRefusal(fly({"-o", "%d.png", "--frames=3"}), 2, {"FIRST:END"});
  expectRefusal(fly({"-o", "%d.png", "--seconds=1e9"}), 2, {"frames"});
  expectRefusal(run({"fly", "-o", "%d.png", "--from=tycho"}), 2, {"--to"});
}

}  // namespace
}  // namespace farside::test
