#include <gmock/gmock.h>

#include <set>

#include "formats/image_codec.h"
#include "mocks/mock_services.h"
#include "streaming/hills.h"
#include "support/shell.h"

namespace farside::test {
namespace {

using testing::HasSubstr;
using testing::Not;

const Faults kRough{.latencyS = 0.1, .failingShare = 0.1, .cutOffShare = 0.1, .expiresAfter = 12};

struct Outcome {
  int exitCode = -1;
  std::string messages;
  std::string picture;
  std::string depth;
  std::string report;

  /// The rows above the credits, which differ between providers.
  Bytes uncaptioned() const {
    Bytes pixels = decodeImage(asBytes(picture))->rgba;
    pixels.resize(pixels.size() * 3 / 4);
    return pixels;
  }
};

class Streaming : public testing::Test {
 protected:
  Streaming() { writeHills(hills); }

  /// Runs `farside render` from straight above. Every secret that it is given starts with "mock-".
  Outcome render(const Words& arguments, bool withDepth = true) const {
    const TempFolder out;
    Words words{"env",
                "CESIUM_ION_TOKEN=" + kIonToken,
                "GOOGLE_MAPS_API_KEY=" + kGoogleKey,
                "FARSIDE_CACHE=" + cache.path().string(),
                FARSIDE_PROGRAM,
                "render"};
    words.insert(words.end(), arguments.begin(), arguments.end());
    words.insert(words.end(), {"--bare", "--at=0,0,400", "--look=0,-90", "--size=160x160", "--set=raster.path=hardware",
                               "-o", "x.png", "--report", "x.json"});
    if (withDepth) words.emplace_back("--depth=x.npy");
    const Ran ran = runIn(out.path(), words);

    const Outcome outcome{ran.exitCode, ran.out + ran.errors, textOf(out.path() / "x.png"),
                          textOf(out.path() / "x.npy"), textOf(out.path() / "x.json")};
    EXPECT_THAT(outcome.messages + outcome.report, Not(HasSubstr("mock-")));
    for (const auto& file : std::filesystem::recursive_directory_iterator(cache.path())) {
      if (file.is_directory()) continue;
      EXPECT_EQ(textOf(file).find("mock-"), std::string::npos) << file;
    }
    return outcome;
  }

  const Outcome& fromDisk() const {
    static const Outcome outcome = render({hills.path().string()});
    return outcome;
  }

  const TempFolder hills;
  const TempFolder cache;
};

TEST_F(Streaming, FromDiskShowsEveryLeafAndMakesNoCache) {
  const Outcome outcome = render({hills.path().string()});
  ASSERT_EQ(outcome.exitCode, 0) << outcome.messages;
  const Bytes pixels = decodeImage(asBytes(outcome.picture))->rgba;
  std::set<std::array<int, 3>> colours;
  for (std::size_t i = 0; i < pixels.size(); i += 4) colours.insert({pixels[i], pixels[i + 1], pixels[i + 2]});
  EXPECT_GT(colours.size(), 16 * 2);
  EXPECT_FALSE(exists(cache.path() / "http-1.sqlite"));
}

TEST_F(Streaming, ARoughServerAndThenTheCacheGiveTheSameBytesAsTheDisk) {
  const MockServer server(
      [&](const Asked& asked) {
        if (asked.parameter("key") != "mock-query" || asked.header("x-key") != "mock-header") return Answer{403};
        return answerFromFolder(hills.path(), asked.path, asked, "max-age=3600");
      },
      kRough);
  const Words source{server.url("/tileset.json?key=mock-query"), "--header", "X-Key: mock-header"};
  for (const bool cached : {false, true}) {
    const int before = server.count(".glb");
    const Outcome outcome = render(source);
    ASSERT_EQ(outcome.exitCode, 0) << outcome.messages;
    EXPECT_TRUE(outcome.picture == fromDisk().picture);
    EXPECT_TRUE(outcome.depth == fromDisk().depth);
    EXPECT_EQ(server.count(".glb") == before, cached);
  }
}

TEST_F(Streaming, IonGivesTheSameBytesThoughItsTokenExpires) {
  const MockServer ion = mockIon(hills.path(), kRough);
  const Outcome outcome = render({"ion:osm-buildings", "--set", "ion.url=" + ion.url()});
  ASSERT_EQ(outcome.exitCode, 0) << outcome.messages;
  EXPECT_GT(ion.count("/endpoint"), 1);
  EXPECT_TRUE(outcome.uncaptioned() == fromDisk().uncaptioned());
  EXPECT_TRUE(outcome.depth == fromDisk().depth);
  EXPECT_FALSE(outcome.picture == fromDisk().picture) << "the credit is not drawn";
  EXPECT_THAT(outcome.report, HasSubstr("Mock & Sons"));
}

TEST_F(Streaming, GoogleGivesTheSamePictureThoughItsSessionExpires) {
  const MockServer google = mockGoogle(hills.path(), kRough);
  const MockServer ion = mockIon(hills.path(), kRough, google.url());
  for (const char* source : {"google", "ion:photorealistic"}) {
    const int before = google.count("root.json");
    const Outcome outcome =
        render({source, "--set", "google.url=" + google.url(), "--set", "ion.url=" + ion.url()}, false);
    ASSERT_EQ(outcome.exitCode, 0) << outcome.messages;
    EXPECT_GT(google.count("root.json"), before + 1);
    EXPECT_TRUE(outcome.uncaptioned() == fromDisk().uncaptioned());
    EXPECT_THAT(outcome.report, HasSubstr("Google Maps"));
  }
}

TEST_F(Streaming, GoogleRefusesDataOutputs) {
  const MockServer google = mockGoogle(hills.path());
  const Outcome outcome = render({"google", "--set", "google.url=" + google.url()});
  EXPECT_EQ(outcome.exitCode, 2);
  EXPECT_THAT(outcome.messages, HasSubstr("terms"));
  EXPECT_EQ(outcome.depth, "");
}

TEST_F(Streaming, ATileThatNeverComesIsNamedAndTheRestIsDrawn) {
  const MockServer google = mockGoogle(hills.path(), {.silentPath = "t03.glb"});
  const Outcome outcome =
      render({"google", "--set", "google.url=" + google.url(), "--set", "network.timeout=1"}, false);
  ASSERT_EQ(outcome.exitCode, 3) << outcome.messages;
  EXPECT_THAT(outcome.messages, HasSubstr("t03.glb: timed out"));
  EXPECT_THAT(outcome.report, HasSubstr("t03.glb"));
  // The tile is in the southern half, and north is up.
  const Bytes pixels = outcome.uncaptioned();
  EXPECT_TRUE(std::equal(pixels.begin(), pixels.begin() + std::ssize(pixels) / 2, fromDisk().uncaptioned().begin()));
  EXPECT_FALSE(pixels == fromDisk().uncaptioned());
}

}  // namespace
}  // namespace farside::test
