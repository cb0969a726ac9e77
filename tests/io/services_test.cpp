#include <gmock/gmock.h>

#include "io/client.h"
#include "mocks/mock_services.h"

namespace farside::test {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

const Faults kRough{.latencyS = 0.1, .failingShare = 0.1, .cutOffShare = 0.1, .expiresAfter = 25};

/// Both mocks over the same tiles.
struct Services {
  explicit Services(int count, const Faults& faults = {})
      : tiles(count),
        google(mockGoogle(tiles.folder.path(), faults)),
        ion(mockIon(tiles.folder.path(), faults, google.url())) {
    settings.ionUrl = ion.url();
    settings.ionToken = kIonToken;
    settings.googleUrl = google.url();
    settings.googleKey = kGoogleKey;
    for (const std::string& name : tiles.names) googleLinks.push_back("datasets/CgA/files/" + name);
  }

  Tiles tiles;
  MockServer google;
  MockServer ion;
  TransportSettings settings = quickSettings();
  std::vector<std::string> googleLinks;
};

TEST(Ion, RenewsItsTokenInMidFlightOnceForAllRequests) {
  const Services services(60, kRough);
  Client client({"ion:96188"}, services.settings);
  EXPECT_TRUE(client.followAll(services.tiles.names) == services.tiles.bodies);
  EXPECT_THAT(services.ion.count("/endpoint"), AllOf(testing::Ge(3), testing::Le(10)));
  EXPECT_THAT(client.fetcher().credits(), ElementsAre(Credit{"Cesium ion", true}, Credit{"© Mock & Sons", false}));
  EXPECT_TRUE(client.fetcher().allowsExtraction());
}

TEST(Ion, FinishesWhenTokensLastForOnlyAFewRequests) {
  const Services services(60, {.failingShare = 0.1, .cutOffShare = 0.1, .expiresAfter = 10});
  EXPECT_TRUE(Client({"ion:7"}, services.settings).followAll(services.tiles.names) == services.tiles.bodies);
}

TEST(Ion, KnowsAssetsByName) {
  const Services services(1);
  for (const auto& [name, number] :
       {std::pair{"ion:osm-buildings", "96188"}, {"ion:Moon", "2684829"}, {"ion:mars", "3644333"}}) {
    EXPECT_EQ(Client({name}, services.settings).follow("0.glb"), services.tiles.bodies[0]);
    EXPECT_EQ(services.ion.count(std::string("/") + number + "/endpoint"), 1);
  }
  EXPECT_THAT(refusal({"ion:venus"}, services.settings), HasSubstr("osm-buildings"));
}

TEST(Ion, SaysWhatIsWrong) {
  Services services(0);
  EXPECT_THAT(Client({"ion:3"}, services.settings).root(), HasSubstr("ion:3: is an asset of type czml"));
  EXPECT_THAT(Client({"ion:4"}, services.settings).root(), HasSubstr("is imagery from AZURE_MAPS"));
  EXPECT_THAT(Client({"ion:404"}, services.settings).root(), HasSubstr("no such asset"));
  services.settings.ionToken = "secret";
  EXPECT_THAT(Client({"ion:7"}, services.settings).root(),
              AllOf(HasSubstr("CESIUM_ION_TOKEN"), Not(HasSubstr("secret"))));
  services.settings.ionToken = "";
  EXPECT_THAT(refusal({"ion:7"}, services.settings), HasSubstr("set CESIUM_ION_TOKEN"));
  const MockServer portal([](const Asked&) { return Answer{200, "<html>Log in</html>"}; });
  EXPECT_THAT(Client({"ion:7"}, {.ionUrl = portal.url(), .ionToken = "t"}).root(), HasSubstr("not Cesium ion's"));
}

TEST(Ion, DoesNotRenewWithoutEndForForbiddenFiles) {
  const Tiles tiles(20);
  const MockServer server([](const Asked& asked) -> Answer {
    if (asked.path.ends_with(".glb")) return {401};
    return {200, R"({"type": "3DTILES", "accessToken": "t", "url": "http://)" + asked.header("host") + "/t.json\"}"};
  });
  Client client({"ion:7"}, {.ionUrl = server.url(), .ionToken = "t"});
  EXPECT_THAT(client.followAll(tiles.names), testing::Each(HasSubstr("refused access")));
  EXPECT_LE(server.count("/endpoint"), 3);
}

TEST(Ion, PassesOnToGoogleWithoutItsToken) {
  const Services services(30, {.expiresAfter = 20});
  Client client({"ion:photorealistic"}, services.settings);
  EXPECT_FALSE(client.fetcher().allowsExtraction());
  EXPECT_TRUE(client.followAll(services.googleLinks) == services.tiles.bodies);
  for (const Asked& asked : services.google.log()) EXPECT_EQ(asked.header("authorization"), "");
}

TEST(Google, PassesKeyAndSessionDownAndRenewsInMidFlight) {
  const Services services(60, kRough);
  Client client({"google"}, services.settings);
  EXPECT_TRUE(client.followAll(services.googleLinks) == services.tiles.bodies);
  EXPECT_THAT(services.google.count("root.json"), AllOf(testing::Ge(3), testing::Le(10)));
  EXPECT_THAT(client.fetcher().credits(), ElementsAre(Credit{"Google Maps", true}));
  EXPECT_FALSE(client.fetcher().allowsExtraction());
}

TEST(Google, IsRecognisedByItsUrlAndBilledForOneRoot) {
  const Services services(1);
  Client client({services.google.url("/v1/3dtiles/root.json?key=" + kGoogleKey)});
  EXPECT_EQ(client.follow(services.googleLinks[0]), services.tiles.bodies[0]);
  EXPECT_EQ(services.google.count("root.json"), 1);
  EXPECT_FALSE(client.fetcher().allowsExtraction());
}

TEST(Google, SaysWhatIsWrong) {
  Services services(0);
  services.settings.googleKey = "secret";
  EXPECT_THAT(Client({"google"}, services.settings).root(),
              AllOf(HasSubstr("refused the key"), Not(HasSubstr("secret"))));
  services.settings.googleKey = "";
  EXPECT_THAT(refusal({"google"}, services.settings), HasSubstr("GOOGLE_MAPS_API_KEY"));
}

TEST(Services, SendNothingOfTheirsToAnotherHost) {
  const Services services(1);
  const MockServer other([](const Asked&) { return Answer{200, "{}"}; });
  for (const char* source : {"ion:7", "ion:photorealistic", "google"}) {
    EXPECT_EQ(Client({source}, services.settings).follow(other.url("/x.glb")), "{}");
  }
  EXPECT_EQ(Client({other.url("/v1/3dtiles/root.json")}, services.settings).root(), "{}");
  for (const Asked& asked : other.log()) EXPECT_EQ(asked.target + asked.header("authorization"), asked.path);
}

TEST(Services, AreCachedAcrossTokensWithNoSecretOnDisk) {
  Services services(5);
  const TempFolder cache;
  services.settings.cacheFolder = cache.path();
  for (const std::uint64_t hits : {0, 5}) {
    Client ion({"ion:7"}, services.settings);
    EXPECT_TRUE(ion.followAll(services.tiles.names) == services.tiles.bodies);
    EXPECT_EQ(ion.counters().cacheHits, hits + hits / 5);
    Client google({"google"}, services.settings);
    EXPECT_TRUE(google.followAll(services.googleLinks) == services.tiles.bodies);
    EXPECT_EQ(google.counters().cacheHits, hits);
  }
  EXPECT_EQ(services.ion.count("/endpoint"), 2);
  EXPECT_EQ(services.ion.count(".glb"), 5);
  EXPECT_EQ(services.google.count(".glb"), 10) << "a new session must revalidate";
  EXPECT_EQ(contentsOf(cache.path()).find("mock-"), std::string::npos);
}

}  // namespace
}  // namespace farside::test
