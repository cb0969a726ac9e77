#include "cli/cli.h"

#include <algorithm>
#include <cmath>

#include "formats/image_codec.h"

namespace farside::test {
namespace {

TEST_F(Cli, FramesAModelWithNoPlaceAndShowsItBare) {
  for (const char* name : {"a b.png", "É.JPG"}) {
    EXPECT_EQ(answer(run({"render", "square.glb", "-o", name, "--size", "64x48", "--json"}))["bare"], true);
    const Image image = *decodeImage(asBytes(file(name)));
    ASSERT_EQ(image.rgba.size(), 4 * 64 * 48);
    EXPECT_NEAR(image.rgba[4 * kCentre], 188, 3);
    EXPECT_NEAR(image.rgba[4 * kCentre + 1], 0, 3);
    EXPECT_NEAR(image.rgba[0], 0, 3);
  }
  EXPECT_TRUE(file("a b.png").starts_with("\x89PNG"));
  EXPECT_TRUE(file("É.JPG").starts_with("\xff\xd8"));
}

TEST_F(Cli, WritesRadianceDepthAndAReportThatAgree) {
  const json report =
      answer(fromAbove({"render", "square.glb", "--origin=35,139,30", "--time=2027-06-21T03:00:00Z", "-o", "light.npy",
                        "--depth", "depth.npy", "--report", "report.json", "--json"}));
  EXPECT_EQ(json::parse(file("report.json")), report);
  EXPECT_EQ(report["instant"], "2027-06-21T03:00:00.000Z");
  EXPECT_EQ(report["missing"], json::array());
  EXPECT_NEAR(report["sun"]["altitude_deg"], 78, 0.5);
  EXPECT_NEAR(report["camera"]["fx"], 24 * std::sqrt(3), 1e-9);
  EXPECT_EQ(report["camera"]["cx"], 31.5);
  EXPECT_NEAR(report["camera"]["body_from_camera"][2][3], 3'637'924.3, 0.1);

  const std::vector<float> depthsM = array("depth.npy", "(48, 64");
  EXPECT_NEAR(depthsM.at(kCentre), 70, 1e-3);
  EXPECT_NEAR(depthsM.at(0), 100, 0.01);
  // 20 m at 70 m is 11.9 pixels.
  EXPECT_EQ(std::ranges::count_if(depthsM, [](float depthM) { return depthM < 80; }), 12 * 12);
  const std::vector<float> radiance = array("light.npy", "(48, 64, 3");
  EXPECT_NEAR(radiance.at(3 * kCentre), 17'000, 4000);
  EXPECT_LT(radiance.at(3 * kCentre + 1), 200);
}

TEST_F(Cli, OriginAndShiftBelongToTheSourceBeforeThem) {
  folder.write("batched.b3dm",
               asText(makeB3dm(redSquare().glb(),
                               {R"({"BATCH_LENGTH": 2})", {}, R"({"name": ["a", "東京"], "floors": [1, 7]})"})));
  const json first = answer(fromAbove({"pick", "batched.b3dm", "--origin=35,139,10", "--shift", "15", "square.glb",
                                       "--origin", "35,139,20", "--bare", "--json"}));
  EXPECT_THAT(first["source"].get<std::string>(), HasSubstr("batched.b3dm"));
  EXPECT_NEAR(first["at"]["height_m"], 25, 1e-3);
  EXPECT_NEAR(first["at"]["latitude_deg"], 35, 2e-5);
  EXPECT_EQ(first["feature"], 1);
  EXPECT_EQ(first["properties"], (json{{"name", "東京"}, {"floors", 7}}));

  const json second = answer(fromAbove({"pick", "batched.b3dm", "--origin=35,139,30", "--shift", "-15", "square.glb",
                                        "--origin=35,139,20", "--bare", "--json"}));
  EXPECT_THAT(second["source"].get<std::string>(), HasSubstr("square.glb"));
  EXPECT_NEAR(second["depth_m"], 80, 1e-3);
  EXPECT_EQ(answer(fromAbove({"pick", "square.glb", "--origin=35,139,0", "--pixel=0,0", "--json"})), nullptr);
}

TEST_F(Cli, TakesNegativeNumbersAfterASpace) {
  const json report = answer(run({"render", "-o", "x.png", "--at", "-33.9,-70.6,5000", "--look", "-20,-10", "--sun",
                                  "-90,5", "--size=8x8", "--set", "raster.path=hardware", "--json"}));
  EXPECT_EQ(report["camera"]["longitude_deg"], -70.6);
  EXPECT_NEAR(report["sun"]["azimuth_deg"], 270, 1e-6);
}

TEST_F(Cli, BenchGivesItsTimesAndCounts) {
  const json report = answer(fromAbove({"bench", "square.glb", "--origin=35,139,0", "--frames=2", "--json"}));
  for (const char* key : {"frame_ms", "cpu_ms"}) EXPECT_GT(report.at(key), 0) << key;
  EXPECT_TRUE(report.at("gpu_ms").is_number() && report.at("passes").is_object() && report.at("device").is_string());
  EXPECT_EQ(report["tiles"], 1);
  EXPECT_EQ(report["triangles"], 2);
}

TEST_F(Cli, InspectCountsAndFindsWhatIsMissing) {
  const json report = answer(run({"inspect", "square.glb", "--json"}));
  EXPECT_EQ(report["triangles"], 2);
  EXPECT_EQ(report["points"], 0);
  EXPECT_EQ(report["problems"], json::array());
  EXPECT_THAT(run({"inspect", "square.glb"}).out, HasSubstr("2 triangles"));

  writeTilesetWithAHole();
  const Ran holed = run({"inspect", "holed", "--json"});
  EXPECT_EQ(holed.exitCode, 1);
  const json problem = json::parse(holed.out)["problems"].at(0);
  EXPECT_EQ(problem["severity"], "error");
  EXPECT_THAT(problem["where"].get<std::string>(), HasSubstr("gone.glb"));
}

TEST_F(Cli, ListsItsCommandsOptionsAndDevices) {
  const std::string help = run({"--help"}).out;
  for (const char* command : {"view", "render", "inspect", "pick", "bench", "options", "devices"}) {
    EXPECT_THAT(help, HasSubstr(command));
    EXPECT_EQ(run({command, "--help"}).exitCode, 0);
  }
  EXPECT_THAT(run({"options", "--set", "tiles.error=3"}).out, HasSubstr("tiles.error=3\n"));
  EXPECT_TRUE(answer(run({"options", "--json"})).at(0).contains("help"));
  EXPECT_THAT(run({"devices"}).out, HasSubstr(answer(run({"devices", "--json"})).at(0)["name"].get<std::string>()));
}

TEST_F(Cli, WrongUsageExitsWith2AndOneLine) {
  const auto refuses = [&](Words arguments, const Words& phrases) {
    arguments.insert(arguments.begin(), {"render", "-o", "x.png"});
    expectRefusal(run(arguments), 2, phrases);
  };
  refuses({"--at=35,139"}, {"--at", "LAT,LON,HEIGHT"});
  refuses({"--at=139,35,10"}, {"latitude", "-90 to 90"});
  refuses({"--size=0x10"}, {"width", "1 to 32768"});
  refuses({"--fov=nan"}, {"--fov"});
  refuses({"--time=teatime"}, {"teatime", "solar hour"});
  refuses({"--set=tiles.eror=1"}, {"tiles.eror", "farside options"});
  refuses({"--shift=1", "square.glb"}, {"--shift", "source first"});
  refuses({"--depth=d.png"}, {"d.png", ".npy"});
  refuses({"--depth", ""}, {"--depth", "name"});
  refuses({"--at=+-1,2,3"}, {"--at"});
  refuses({"--body=vulcan"}, {"vulcan", "farside bodies"});
  refuses({"--look=vulcan"}, {"vulcan", "catalogue"});
  refuses({"--colour"}, {"--colour", "--help"});
  refuses({"square.glb", "--origin=1,2,3", "square.glb"}, {"square.glb", "--origin"});
  expectRefusal(run({"--json"}), 2, {"--json", "--help"});
  expectRefusal(run({"render"}), 2, {"--output"});
  expectRefusal(run({"render", "-o", "x.bmp"}), 2, {"x.bmp", ".png"});
  expectRefusal(run({"square.glb"}), 2, {"farside view"});
  expectRefusal(run({"inspect"}), 2, {"one source"});
  expectRefusal(fromAbove({"pick", "--pixel=64,0"}), 2, {"64,0", "64x48"});
  EXPECT_FALSE(exists(folder.path() / "x.png"));
}

TEST_F(Cli, AFailureExitsWith1AndLosesNothing) {
  folder.write("x.png", "an earlier picture");
  folder.write("notes.glb", "not a model");
  expectRefusal(run({"render", "absent.glb", "-o", "x.png"}), 1, {"absent.glb"});
  expectRefusal(run({"render", "notes.glb", "-o", "x.png"}), 1, {"notes.glb"});
  expectRefusal(run({"render", "-o", "x.png", "--report", "absent/x.json"}), 1, {"absent"});
  expectRefusal(run({"render", "-o", "x.png", "--set=gpu.memory=64", "--size=4000x4000"}), 1, {"gpu.memory"});
  expectRefusal(run({"view"}), 1, {"no display", "farside render"});
  EXPECT_EQ(file("x.png"), "an earlier picture");

  expectRefusal(run({"render", "square.glb", "-o", "x.png", "--report", "./square.glb"}), 2, {"square.glb"});
  EXPECT_EQ(file("square.glb"), asText(redSquare().glb()));
}

TEST_F(Cli, MissingDataExitsWith3AndStillWritesThePicture) {
  writeTilesetWithAHole();
  expectRefusal(fromAbove({"render", "holed", "--origin=35,139,0", "--bare", "-o", "x.png", "--report", "x.json"}), 3,
                {"gone.glb"});
  EXPECT_NEAR(decodeImage(asBytes(file("x.png")))->rgba[4 * kCentre], 188, 1);
  EXPECT_EQ(json::parse(file("x.json"))["missing"].size(), 1);
}

TEST_F(Cli, WithNoAdapterItSaysWhatToDo) {
  expectRefusal(run({"render", "-o", "x.png", "--device", "abacus"}), 1, {"abacus", "farside devices"});
#ifdef __linux__
  const Words noDriver{"VK_DRIVER_FILES=absent.json", "VK_ICD_FILENAMES=absent.json"};
  expectRefusal(run({"render", "-o", "x.png"}, noDriver), 1, {"adapter", "install"});
  EXPECT_EQ(run({"inspect", "square.glb"}, noDriver).exitCode, 0);
#endif
}

#ifdef __linux__
TEST_F(Cli, AnAnswerThatCannotBeWrittenIsAFailure) {
  expectRefusal(runIn(folder.path(), {"sh", "-c", R"("$0" inspect square.glb --json >/dev/full)", FARSIDE_PROGRAM}), 1,
                {"standard output"});
}

TEST_F(Cli, WithNoArgumentsAndNoDisplayItDrawsTheEarth) {
  expectRefusal(run({}), 0, {"farside.png"});
  const Image image = *decodeImage(asBytes(file("farside.png")));
  ASSERT_EQ(image.rgba.size(), 4 * 1920 * 1080);
  EXPECT_GT(image.rgba[std::size_t{4} * (540 * 1920 + 960)], 50);
  EXPECT_EQ(image.rgba[0], 0);
}
#endif

}  // namespace
}  // namespace farside::test
