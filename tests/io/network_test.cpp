#include <gmock/gmock.h>

#include <future>
#include <latch>

#include "io/client.h"
#include "io/url.h"

namespace farside::test {
namespace {

using testing::AllOf;
using testing::Each;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

Handler always(const Answer& answer) {
  return [answer](const Asked&) { return answer; };
}

Answer redirect(const std::string& to) { return {302, "", {{"Location", to}}}; }

TEST(Network, GivesTheSameBytesThroughLatencyFailuresAndCutOffBodies) {
  const Tiles tiles(80);
  const MockServer server(tiles.folder.path(), {.latencyS = 0.1, .failingShare = 0.1, .cutOffShare = 0.1});
  EXPECT_TRUE(Client({server.url("/tileset.json")}).followAll(tiles.names) == tiles.bodies);
  EXPECT_GT(server.count(), 90);
}

TEST(Network, GoesByTheBytesAndNotByTheEncodingHeader) {
  for (const std::string& body : {std::string("text"), gzipped("text"), gzipped(gzipped("text"))}) {
    const MockServer bare(always({200, body}));
    const MockServer labelled(always({200, body, {{"Content-Encoding", "gzip"}}}));
    EXPECT_EQ(Client({bare.url()}).root(), "text");
    EXPECT_EQ(Client({labelled.url()}).root(), "text");
  }
  const MockServer brotli(always({200, "?", {{"Content-Encoding", "br"}}}));
  EXPECT_THAT(Client({brotli.url()}).root(), HasSubstr("plain or gzipped"));
}

TEST(Network, FindsOddNamesAsADiskDoes) {
  const TempFolder folder;
  folder.write("my city/tileset.json", "{}");
  folder.write("my city/a b.glb", "space");
  folder.write("my city/Tile_+000.glb", gzipped("plus"));
  folder.write("my city/東京/100%.glb", "percent");
  const MockServer server(folder.path());
  for (const std::string& address : {(folder.path() / "my city").string(), server.url("/my city/tileset.json"),
                                     server.url("/my%20city/tileset.json")}) {
    EXPECT_THAT(
        Client({address}).followAll({"a b.glb", "a%20b.glb?v=1", "Tile_+000.glb", "Tile_%2B000.glb", "東京\\100%.glb"}),
        ElementsAre("space", "space", "plus", "plus", "percent"))
        << address;
  }
}

TEST(Network, PassesTheQueryDownToARootRelativeLink) {
  const MockServer server([](const Asked& asked) { return Answer{200, asked.target}; });
  EXPECT_EQ(Client({server.url("/a/tileset.json?key=K&v=1")}).follow("/b/0.glb?v=2"), "/b/0.glb?v=2&key=K");
}

TEST(Network, SendsSecretsToTheirOwnHostOnlyAlsoAcrossRedirects) {
  const MockServer other(always({200, "other"}));
  const MockServer own([&](const Asked& asked) {
    if (asked.path == "/moved") return redirect("/new/tileset.json");
    return asked.path == "/new/away" ? redirect(other.url("/x")) : Answer{200, asked.header("x-key")};
  });
  Client client({.address = own.url("/moved?key=secret").insert(7, "me:secret@"), .headers = {"X-Key: secret"}});
  EXPECT_THAT(client.followAll({"here", "away", other.url("/y")}), ElementsAre("secret", "other", "other"));
  for (const Asked& asked : own.log()) EXPECT_EQ(asked.header("authorization"), "Basic bWU6c2VjcmV0");
  EXPECT_EQ(own.log().back().parameter("key"), "secret");
  for (const Asked& asked : other.log()) {
    EXPECT_THAT(asked.parameters, testing::IsEmpty());
    EXPECT_EQ(asked.header("x-key") + asked.header("authorization") + asked.header("referer"), "");
  }
}

TEST(Network, KeepsSecretsOutOfErrors) {
  for (const int status : {400, 401, 404, 429, 500}) {
    const MockServer server(always({status, "bad key: secret"}));
    EXPECT_THAT(Client({server.url("/t.json?token=secret").insert(7, "me:secret@")}).root(),
                AllOf(HasSubstr(server.url("/t.json: ")), HasSubstr(std::to_string(status)), Not(HasSubstr("secret"))));
    EXPECT_EQ(server.count(), status < 429 ? 1 : 1 + quickSettings().retries);
  }
}

TEST(Network, RefusesMalformedHeadersAndAddresses) {
  for (const char* header : {"secret", "A: secret\r\nB: c", "A B: secret"}) {
    const Source source{.address = "http://127.0.0.1/", .headers = {header}};
    EXPECT_THAT([&] { refusal(source); },
                testing::ThrowsMessage<UsageError>(AllOf(HasSubstr("--header"), Not(HasSubstr("secret")))));
  }
  for (const char* address : {"ftp://127.0.0.1/t.json", "http://", "http://127.0.0.1:99999/"}) {
    EXPECT_THAT(refusal({address}), HasSubstr("must start with http"));
  }
}

TEST(Network, ARemoteSourceCannotReachALocalFile) {
  const TempFolder folder;
  const std::string file = fileUrl(folder.write("private", "private"));
  const MockServer server(always(redirect(file)));
  Client client({server.url()});
  EXPECT_THAT(client.root(), HasSubstr("does not lead to an http"));
  EXPECT_THAT(outcome(client.fetch(file)), HasSubstr("may not name a local file"));
}

TEST(Network, GivesUpOnEndlessRedirectsAndHugeBodies) {
  const MockServer loop(always(redirect("/again")));
  EXPECT_THAT(Client({loop.url()}).root(), HasSubstr("redirects without end"));
  const MockServer huge(always({200, std::string(5000, 'x')}));
  EXPECT_THAT(Client({huge.url()}, {.fileLimitBytes = 1000}).root(), HasSubstr("limit of 1000 bytes"));
}

TEST(Network, NamesATileThatNeverComesAndDeliversTheRest) {
  const Tiles tiles(3);
  const MockServer server(tiles.folder.path(), {.silentPath = "/1.glb"});
  EXPECT_THAT(Client({server.url("/tileset.json")}, {.timeoutS = 0.5}).followAll(tiles.names),
              ElementsAre(tiles.bodies[0], HasSubstr("1.glb: timed out"), tiles.bodies[2]));
  EXPECT_EQ(server.count("/1.glb"), 2);
}

TEST(Network, DoesNotWaitForEachTileOfADeadServerInTurn) {
  const Tiles tiles(100);
  const MockServer server(tiles.folder.path(), {.silentPath = ".glb"});
  EXPECT_THAT(Client({server.url("/tileset.json")}, {.connectionsPerHost = 4, .timeoutS = 0.3}).followAll(tiles.names),
              Each(testing::StartsWith("error:")));
  EXPECT_LT(server.count(), 30);
}

TEST(Network, WaitsForASlowBodyThatKeepsComing) {
  const MockServer server(always({.body = noise(1, 100'000), .dripS = 1.2}));
  EXPECT_TRUE(Client({server.url()}, {.timeoutS = 0.6}).root() == noise(1, 100'000));
}

TEST(Network, ComesBackNoSoonerThanRetryAfterSays) {
  using Clock = std::chrono::steady_clock;
  const MockServer server([opens = Clock::now() + std::chrono::seconds(1)](const Asked& asked) {
    if (asked.path == "/tomorrow") return Answer{429, "", {{"Retry-After", "86400"}}};
    return Clock::now() < opens ? Answer{503, "", {{"Retry-After", "1"}}} : Answer{200, "open"};
  });
  Client client({server.url("/soon")});
  EXPECT_EQ(client.root(), "open");
  EXPECT_LE(server.count(), 2);
  EXPECT_THAT(client.follow("tomorrow"), HasSubstr("a wait of 86400 s"));
}

TEST(Network, CancellingFreesTheSlotAndCallsNobody) {
  std::promise<void> arrived;
  std::latch released(1);
  const MockServer server([&](const Asked& asked) {
    if (asked.path == "/held") {
      arrived.set_value();
      released.wait();
    }
    return Answer{200, "body"};
  });
  Client client({server.url("/next")}, {.connections = 1, .timeoutS = 600});
  const auto ticket = std::make_shared<Ticket>();
  const auto never = [](const Result<Reply>&) { ADD_FAILURE() << "a cancelled request was answered"; };
  client.fetcher().fetch(server.url("/held"), ticket, never);
  arrived.get_future().wait();
  client.fetcher().fetch(server.url("/queued"), ticket, never);
  ticket->cancelled = true;
  EXPECT_EQ(client.root(), "body");
  EXPECT_EQ(server.count("/queued"), 0);
  released.count_down();
}

TEST(Network, MayBeDestroyedInMidFlight) {
  const Tiles tiles(20);
  const MockServer server(tiles.folder.path(), {.failingShare = 0.3, .silentPath = "7.glb"});
  JobPool pool(2);
  for (int round = 0; round < 10; ++round) {
    std::atomic<int> answers = 0;
    std::optional<Transport> transport(std::in_place, TransportSettings{.cacheFolder = tiles.folder.path() / "c"},
                                       pool);
    const std::shared_ptr<Fetcher> fetcher = *transport->open({server.url()});
    const auto fetch = [&](const std::string& name) {
      fetcher->fetch(server.url("/" + name), std::make_shared<Ticket>(), [&](const Result<Reply>&) { ++answers; });
    };
    std::ranges::for_each(tiles.names, fetch);
    std::this_thread::sleep_for(std::chrono::milliseconds(2 * round));
    transport.reset();
    const int before = answers;
    fetch("0.glb");
    pool.waitUntilIdle();
    EXPECT_EQ(answers, before);
  }
}

}  // namespace
}  // namespace farside::test
