#include <gmock/gmock.h>

#include "io/gzip.h"
#include "io/root_preview.h"
#include "io/transport.h"
#include "mocks/mock_server.h"
#include "support/shell.h"

namespace farside::test {
namespace {

using testing::HasSubstr;

const std::string kData = "OBJECT_NAME,MEAN_MOTION,EPOCH\nPROBE,15,2026-01-01T00:00:00\n";
const std::string kProse = "GP data has not updated since your last successful download of GROUP=active";

/// Each `get` has a Transport of its own, as another process would.
class CelestrakMock : public testing::Test {
 protected:
  std::string get(const std::string& address = "celestrak") const {
    JobPool pool(1);
    Transport transport(settings, pool);
    const auto body = attempt([&] { return RootPreview(*transport.open({address})).take(); });
    return body ? std::string(asText(*body)) : body.error().what();
  }

  std::string getOnceRested() {
    const double restS = std::exchange(settings.celestrakRestS, 0);
    std::string got = get();
    settings.celestrakRestS = restS;
    return got;
  }

  TempFolder folder;
  Answer answer{.body = kData, .headers = {{"Cache-Control", "no-store"}}};
  MockServer server{[this](const Asked&) { return answer; }, {.latencyS = 0.02}};
  TransportSettings settings{.online = true, .celestrakUrl = server.url(), .celestrakFolder = folder.path() / "new"};
};

TEST_F(CelestrakMock, AsksForAGroupOnceInTwoHours) {
  EXPECT_EQ(settings.celestrakRestS, 7200);
  for (const char* address : {"celestrak", "celestrak:active", "celestrak:ACTIVE", "celestrak:gps-ops"})
    EXPECT_EQ(get(address), kData);
  ASSERT_EQ(server.count(), 2);
  EXPECT_EQ(server.log()[0].target, "/NORAD/elements/gp.php?GROUP=active&FORMAT=CSV");
  EXPECT_EQ(server.log()[1].parameter("GROUP"), "gps-ops");
  answer.body = asText(gzip(asBytes(kData + kData)));
  EXPECT_EQ(getOnceRested(), kData + kData);
}

TEST_F(CelestrakMock, ThoseWhoAskAtOnceShareOneRequest) {
  std::array<std::future<std::string>, 4> replies;
  for (auto& reply : replies) reply = std::async(std::launch::async, [this] { return get(); });
  for (auto& reply : replies) EXPECT_EQ(reply.get(), kData);
  EXPECT_EQ(server.count(), 1);
}

TEST_F(CelestrakMock, StopsAtAnyOtherStatusAndDoesNotAskAgain) {
  int requests = 0;
  for (const int status : {301, 403, 404, 429, 503}) {
    answer = {status, kData, {{"Location", server.url("/elsewhere")}, {"Retry-After", "0"}}};
    for (const std::string& got : {getOnceRested(), get()})
      EXPECT_THAT(got, HasSubstr("HTTP " + std::to_string(status)));
    EXPECT_EQ(server.count(), ++requests);
  }
  EXPECT_THAT(get(), HasSubstr("120 minutes"));
}

TEST_F(CelestrakMock, NeverTakesProseOrHalfAReplyForData) {
  for (const int status : {200, 403}) {
    answer = {status, kProse};
    EXPECT_THAT(getOnceRested(), HasSubstr("none are newer"));
  }
  answer = {200, kData};
  EXPECT_EQ(getOnceRested(), kData);
  for (const int status : {200, 403}) {
    answer = {status, kProse};
    EXPECT_EQ(getOnceRested(), kData);
  }
  answer = {200, "Invalid query"};
  EXPECT_THAT(getOnceRested(), HasSubstr("check the group's name"));
  answer = {.body = kData + kData + kData, .cutOff = true};
  EXPECT_THAT(getOnceRested(), HasSubstr("did not arrive whole"));
  EXPECT_EQ(get(), kData);
  EXPECT_EQ(server.count(), 7);
}

TEST_F(CelestrakMock, AsksNothingOfflineOrForAnOddGroupOrWithNowhereToKeepCount) {
  JobPool pool(1);
  for (const char* address : {"celestrak:", "celestrak:a&FORMAT=XML", "celestrak:../a"}) {
    EXPECT_THROW(std::ignore = Transport(settings, pool).open({address}), UsageError);
  }
  settings.celestrakFolder = folder.write("file", "");
  EXPECT_THAT(get(), HasSubstr("FARSIDE_CACHE"));
  settings.online = false;
  EXPECT_THROW(std::ignore = Transport(settings, pool).open({"celestrak"}), UsageError);
  EXPECT_EQ(server.count(), 0);
}

TEST_F(CelestrakMock, TheCommandInspectsAGroupOrAFileByItsContent) {
  answer.body =
      "NORAD_CAT_ID,EPOCH,MEAN_MOTION,ECCENTRICITY,INCLINATION,RA_OF_ASC_NODE,ARG_OF_PERICENTER,MEAN_ANOMALY,BSTAR\n"
      "1,2026-01-01T00:00:00,15,0,50,0,0,0,0\n2,2026-01-01T00:00:00,15,7,50,0,0,0,0\n";
  folder.write("tileset.json", asText(gzip(asBytes(answer.body))));
  for (const std::string& source : Words{"celestrak", "celestrak", "tileset.json", server.url("/list")}) {
    const Ran ran = runIn(folder.path(), {"env", "FARSIDE_CACHE=cache", FARSIDE_PROGRAM, "inspect", source, "--online",
                                          "--json", "--set", "cache.size=0", "--set", "celestrak.url=" + server.url()});
    ASSERT_EQ(ran.exitCode, 0) << ran.errors;
    EXPECT_THAT(ran.out, testing::AllOf(HasSubstr(R"("kind": "satellites")"), HasSubstr(R"("features": 1,)"),
                                        HasSubstr("line 3, ECCENTRICITY")));
  }
  EXPECT_EQ(server.count("gp.php"), 1);
  EXPECT_EQ(server.count("list"), 1);
}

TEST(RootPreview, InflatesTheStartAndDownloadsOnce) {
  const TempFolder folder;
  const std::string text(100'000, 'x');
  const MockServer server(folder.path());
  JobPool pool(1);
  Transport transport({}, pool);
  for (const std::string& address :
       {folder.write("plain", text).string(), folder.write("packed", asText(gzip(asBytes(text)))).string(),
        server.url("/packed")}) {
    RootPreview root(*transport.open({address}));
    EXPECT_EQ(asText(root.start()), text.substr(0, 65536));
    EXPECT_EQ(asText(root.take()), text);
  }
  EXPECT_EQ(server.count(), 1);
}

}  // namespace
}  // namespace farside::test
