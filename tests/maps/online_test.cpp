#include <netinet/in.h>
#include <sys/socket.h>
#include <unistd.h>

#include <nlohmann/json.hpp>

#include "formats/image_codec.h"
#include "ground/terrain.h"
#include "maps/maps.h"

namespace farside::test {
namespace {

using nlohmann::json;

constexpr glm::u8vec4 kRed{200, 30, 30, 255};
constexpr glm::u8vec4 kGreen{30, 200, 30, 255};
constexpr glm::u8vec4 kBlue{30, 30, 200, 255};
constexpr glm::dvec2 kDenverDeg{-105.1, 39.7};
constexpr glm::dvec2 kAlpsDeg{8.1, 46.5};

int countWith(const MockServer& server, std::string_view part) {
  return static_cast<int>(
      std::ranges::count_if(server.log(), [&](const Asked& asked) { return asked.path.contains(part); }));
}

/// A loopback port that refuses connections. It is held, so that no other program can start serving on it.
class ClosedPort {
 public:
  ClosedPort() {
    address_.sin_family = AF_INET;
    address_.sin_addr.s_addr = htonl(INADDR_LOOPBACK);
    socklen_t size = sizeof address_;
    auto* general = reinterpret_cast<sockaddr*>(&address_);
    if (bind(socket_, general, size) != 0 || getsockname(socket_, general, &size) != 0) {
      throw std::runtime_error("no free port on 127.0.0.1");
    }
  }
  ClosedPort(const ClosedPort&) = delete;
  ClosedPort& operator=(const ClosedPort&) = delete;
  ~ClosedPort() { close(socket_); }

  std::string url() const { return "http://127.0.0.1:" + std::to_string(ntohs(address_.sin_port)); }

 private:
  int socket_ = socket(AF_INET, SOCK_STREAM, 0);
  sockaddr_in address_{};
};

class Online : public Maps {
 protected:
  Online() {
    settings_.online = true;
    world_.buildings = folder_
                           .write("tileset.json", R"({"asset": {"version": "1.1", "copyright": "Mock buildings"},
      "geometricError": 0, "root": {"boundingVolume": {"region": [-3.14, -1.5, 3.14, 1.5, 0, 1]}, "geometricError": 0,
      "refine": "ADD"}})")
                           .parent_path();
  }

  void use(const std::string& origin) {
    for (const std::string& setting : onlineSettings(origin)) {
      options_.set(setting.substr(0, setting.find('=')), origin);
    }
  }

  Terrain terrainOf(BodyId body) { return {body, openOnlineLayers(body, transport(), options_, missing_)}; }

  /// Asks as a patch does.
  glm::u8vec4 shownAt(const Terrain& terrain, glm::dvec2 placeDeg, double spacingM) {
    Survey survey{.box = boxAround({&placeDeg, 1}), .spacingM = spacingM};
    terrain.colorSpacingM(survey);
    survey.placesDeg = {&placeDeg, 1};
    const Bytes rgba = terrain.sampleColors(survey, false).rgba;
    missing_.insert(missing_.end(), survey.missing.begin(), survey.missing.end());
    return rgba.empty() ? glm::u8vec4(0) : glm::u8vec4(rgba[0], rgba[1], rgba[2], rgba[3]);
  }

  /// Any host but loopback would be sent to a closed port.
  Ran run(const std::string& origin, const Words& arguments) const {
    Words words{"env", "FARSIDE_CACHE=" + cache_.path().string(), "https_proxy=" + closed_.url(), "no_proxy=127.0.0.1",
                FARSIDE_PROGRAM};
    words.insert(words.end(), arguments.begin(), arguments.end());
    for (const std::string& setting : onlineSettings(origin)) words.push_back("--set=" + setting);
    return runIn(folder_.path(), words);
  }

  Ran renderDenver(const std::string& origin, const std::string& name, const Words& more) const {
    Words words{"render", "--at=39.7,-105.1,9000000",   "--look=0,-90",          "--fov=30", "--size=240x200",
                "--json", "--set=raster.path=hardware", "--set=ground.error=30", "-o",       name};
    words.insert(words.end(), more.begin(), more.end());
    return run(origin, words);
  }

  MockWorld world_{.terrainM = swellM,
                   .blueMarble = plain(kBlue),
                   .sentinel = plain(kGreen),
                   .usgs = plain(kRed),
                   .trek = plaid,
                   .seaTemperature = plain(kRed)};
  const TempFolder cache_;
  const ClosedPort closed_;
};

TEST_F(Online, TheEarthShowsItsFinestImageryAndFetchesNoneThatIsHidden) {
  const MockServer server = mockOnline(world_);
  use(server.url());
  const Terrain earth = terrainOf(kEarth);
  EXPECT_EQ(shownAt(earth, kAlpsDeg, 1), kGreen);
  EXPECT_EQ(shownAt(earth, kDenverDeg, 100), kGreen);
  EXPECT_EQ(countWith(server, "USGS"), 0);
  EXPECT_EQ(shownAt(earth, kDenverDeg, 1), kRed);
  EXPECT_EQ(countWith(server, "USGSImageryOnly/MapServer/tile/16/24881/13635"), 1);
  EXPECT_EQ(countWith(server, "s2cloudless"), 3) << "its top tile, and one for each green place";
  EXPECT_EQ(countWith(server, "BlueMarble"), 1);
  EXPECT_NEAR(heightAt(earth.layers()[0], kAlpsDeg).heightM, swellM(kAlpsDeg), 0.01);
  EXPECT_THAT(earth.credits({}), Not(testing::Contains(testing::Field(&Credit::text, HasSubstr("Blue Marble")))));
  EXPECT_THAT(missing_, IsEmpty());
}

TEST_F(Online, AServiceThatIsDownIsNamedAndTheOthersServe) {
  const MockServer server = mockOnline(world_);
  use(server.url());
  options_.eoxUrl = closed_.url();
  EXPECT_EQ(shownAt(terrainOf(kEarth), kAlpsDeg, 1), kBlue);
  ASSERT_EQ(missing_.size(), 1);
  EXPECT_THAT(missing_[0].where, HasSubstr("s2cloudless"));
}

TEST_F(Online, TheMoonAndMarsComeFromTrekAndOtherBodiesAskNobody) {
  const MockServer server = mockOnline(world_);
  use(server.url());
  EXPECT_THAT(terrainOf(*findBody("europa")).layers(), IsEmpty());
  EXPECT_EQ(server.count(), 0);
  for (const auto& [name, credit] : {std::pair{"moon", "LROC"}, {"mars", "Viking"}}) {
    const Terrain terrain = terrainOf(*findBody(name));
    ASSERT_EQ(terrain.layers().size(), 1);
    expectPlaid(terrain.layers()[0], 7, {170, -45, 173, -43});
    EXPECT_THAT(terrain.credits({}), ElementsAre(testing::Field(&Credit::text, HasSubstr(credit))));
  }
}

TEST_F(Online, ALoginPageInPlaceOfTheServicesIsOneProblem) {
  const MockServer portal([](const Asked&) { return Answer{200, "<html>Log in</html>"}; });
  use(portal.url());
  EXPECT_THAT(terrainOf(kEarth).layers(), IsEmpty());
  ASSERT_EQ(missing_.size(), 1);
  EXPECT_THAT(missing_[0].message, HasSubstr("login page"));
}

TEST_F(Online, SeaTemperatureIsAnOverlayOfItsDayWithALegend) {
  const MockServer server = mockOnline(world_);
  use(server.url());
  const GroundLayer layer = open({"sea-temperature"}, kEarth, "2024-07-01");
  EXPECT_TRUE(layer.colors->isOverlay());
  EXPECT_FLOAT_EQ(layer.opacity, 0.8);
  EXPECT_EQ(colorAt(layer, {-30, 30}), glm::ivec4(kRed));
  EXPECT_THAT(server.log().back().path, HasSubstr("/2024-07-01/GoogleMapsCompatible_Level7/7/"));
  const Legend legend = layer.colors->legend().value_or(Legend{});
  ASSERT_EQ(legend.entries.size(), 9);
  EXPECT_EQ(legend.entries[0], std::pair(std::string("0.0"), glm::u8vec3(0, 0, 224)));
  EXPECT_EQ(legend.entries[8], std::pair(std::string("32.0"), glm::u8vec3(224, 0, 0)));

  const GroundLayer future = open({.address = "sea-temperature", .opacity = 0.5}, kEarth, "2099-01-01");
  EXPECT_THAT(future.assumptions, ElementsAre(HasSubstr("no map of 2099-01-01")));
  EXPECT_EQ(future.opacity, 0.5);
  EXPECT_EQ(colorAt(future, {-30, 30}), glm::ivec4(kRed));
}

TEST_F(Online, LayersStackInOrderByTheirOpacities) {
  folder_.write("red/0/0/0.png", colorTile({}, plain({200, 0, 0, 255})));
  folder_.write("blue/0/0/0.png", colorTile({}, plain({0, 0, 200, 255})));
  const Terrain terrain(kEarth, {open({.address = folder_.path() / "red", .opacity = 0.5}),
                                 open({.address = folder_.path() / "blue", .opacity = 0.6})});
  Survey survey{.placesDeg = {&kAlpsDeg, 1}};
  // Blue gives 0.6, and red half of the 0.4 that is left.
  EXPECT_THAT(terrain.sampleColors(survey, true).rgba, ElementsAre(50, 0, 150, 204));
  EXPECT_THAT(terrain.sampleColors(survey, false).rgba, IsEmpty());
}

TEST_F(Online, TheCommandAsksNobodyWithoutLeave) {
  const MockServer server = mockOnline(world_);
  EXPECT_EQ(run(server.url(), {"height", "--at=46.5,8.1"}).exitCode, 0);
  EXPECT_THAT(run(server.url(), {"height", "sea-temperature", "--at=46.5,8.1"}).errors, HasSubstr("pass --online"));
  EXPECT_EQ(server.count(), 0);

  const Ran ran = run(server.url(), {"height", "--online", "--at=46.5,8.1", "--json"});
  ASSERT_EQ(ran.exitCode, 0) << ran.errors;
  EXPECT_NEAR(json::parse(ran.out)["measured_m"], swellM(kAlpsDeg), 0.01);
}

TEST_F(Online, TheCommandDrawsAndCreditsTheServicesAndThenHasThemInItsCache) {
  const MockServer server = mockOnline(world_);
  const Ran ran = renderDenver(server.url(), "first.png", {"--online"});
  ASSERT_EQ(ran.exitCode, 0) << ran.errors;
  for (const char* credit : {"Re:Earth Terrain", "OpenStreetMap", "s2maps.eu", "Mock buildings"}) {
    EXPECT_THAT(json::parse(ran.out)["credits"].dump(), HasSubstr(credit));
  }
  const Image picture = *decodeImage(*readFile(folder_.path() / "first.png"));
  const std::uint8_t* pixel = &picture.rgba[std::size_t{4} * (20 * picture.width + 120)];
  EXPECT_GT(pixel[1], 30 + std::max(pixel[0], pixel[2]));
  EXPECT_EQ(server.count("/tileset.json"), 1);
  const int requests = server.count();
  EXPECT_EQ(requests, distinctRequests(server));

  EXPECT_EQ(renderDenver(server.url(), "second.png", {"--online"}).exitCode, 0);
  EXPECT_EQ(server.count(), requests);
  EXPECT_TRUE(textOf(folder_.path() / "first.png") == textOf(folder_.path() / "second.png"));
}

TEST_F(Online, WithNoNetworkTheCommandDrawsTheAtlasAndSaysSoOnce) {
  const Ran ran = renderDenver(closed_.url(), "cut-off.png", {"--online"});
  EXPECT_EQ(ran.exitCode, 3);
  EXPECT_THAT(ran.errors, testing::MatchesRegex("farside: [^\n]*built-in atlas[^\n]*cannot connect[^\n]*\n"));
  EXPECT_EQ(renderDenver(closed_.url(), "offline.png", {}).exitCode, 0);
  EXPECT_TRUE(textOf(folder_.path() / "cut-off.png") == textOf(folder_.path() / "offline.png"));
}

}  // namespace
}  // namespace farside::test
