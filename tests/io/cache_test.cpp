#include <gmock/gmock.h>

#include "io/cache_rules.h"
#include "io/client.h"

namespace farside::test {
namespace {

/// For how many whole seconds a reply with these headers is used unasked, or -1 if it is not kept.
int freshForS(const Headers& headers, int status = 200) {
  constexpr double kNowS = 784111777;
  const std::optional<CacheEntry> entry = entryFor({}, {.status = status, .headers = headers}, kNowS);
  if (!entry) return -1;
  int seconds = 0;
  while (isFresh(*entry, {}, kNowS + seconds)) ++seconds;
  return seconds;
}

TEST(CacheRules, FollowRfc9111) {
  EXPECT_EQ(freshForS({{"cache-control", "private, Max-Age=60, must-revalidate"}}), 60);
  EXPECT_EQ(freshForS({{"cache-control", "max-age=60"}, {"age", "45"}}), 15);
  EXPECT_EQ(freshForS({{"cache-control", "max-age=60"}, {"date", "Sun, 06 Nov 1994 08:49:27 GMT"}}), 50);
  EXPECT_EQ(freshForS({{"expires", "Sun, 06 Nov 1994 08:50:00 GMT"}}), 23);
  EXPECT_EQ(freshForS({{"expires", "0"}, {"etag", "a"}}), 0);
  EXPECT_EQ(freshForS({{"cache-control", "no-cache, max-age=60"}, {"etag", "a"}}), 0);
  EXPECT_EQ(freshForS({{"cache-control", "no-store, max-age=60"}, {"etag", "a"}}), -1);
  EXPECT_EQ(freshForS({{"cache-control", "max-age=60"}, {"vary", "*"}}), -1);
  EXPECT_EQ(freshForS({{"cache-control", "max-age=60"}}, 500), -1);
  EXPECT_EQ(freshForS({}), -1);
}

class Cache : public testing::Test {
 protected:
  /// Each read is a run of its own. The file's name is its Cache-Control.
  std::string read(const std::string& name, const std::vector<std::string>& headers = {}) {
    Client client({.address = server.url("/" + name), .headers = headers}, {.retries = 0, .cacheFolder = cache.path()});
    std::string body = client.root();
    counters = client.counters();
    return body;
  }

  const TempFolder files;
  const TempFolder cache;
  std::atomic<bool> failing = false;
  const MockServer server{[this](const Asked& asked) {
    return failing ? Answer{500} : answerFromFolder(files.path(), asked.path, asked, asked.path.substr(1));
  }};
  TransportCounters counters;
};

TEST_F(Cache, AnswersAloneWhileFresh) {
  files.write("max-age=600", "one");
  EXPECT_EQ(read("max-age=600"), "one");
  EXPECT_EQ(read("max-age=600"), "one");
  EXPECT_EQ(server.count(), 1);
}

TEST_F(Cache, RevalidatesByETagAndNeverServesWhatIsStale) {
  files.write("no-cache", "one");
  EXPECT_EQ(read("no-cache"), "one");
  EXPECT_EQ(read("no-cache"), "one");
  EXPECT_EQ(counters.requests, 1);
  EXPECT_EQ(counters.downloadedBytes, 0);
  files.write("no-cache", "two");
  EXPECT_EQ(read("no-cache"), "two");
  failing = true;
  EXPECT_THAT(read("no-cache"), testing::HasSubstr("HTTP 500"));
}

TEST_F(Cache, NeverWritesWhatSaysNoStore) {
  files.write("no-store", "one");
  EXPECT_EQ(read("no-store"), "one");
  EXPECT_TRUE(is_empty(cache.path()));
}

TEST_F(Cache, KeepsKeysApartAndUnreadableEvenIfTheBodyRepeatsThem) {
  files.write("max-age=600", "a link with first-secret");
  read("max-age=600", {"X-Key: first-secret"});
  files.write("max-age=600", "another");
  EXPECT_EQ(read("max-age=600", {"X-Key: second-secret"}), "another");
  EXPECT_EQ(read("max-age=600", {"X-Key: first-secret"}), "a link with first-secret");
  EXPECT_EQ(contentsOf(cache.path()).find("secret"), std::string::npos);
}

TEST_F(Cache, IsDoneWithoutWhereItCannotBeMade) {
  files.write("max-age=600", "one");
  EXPECT_EQ(Client({server.url("/max-age=600")}, {.cacheFolder = files.write("file", "") / "cache"}).root(), "one");
}

}  // namespace
}  // namespace farside::test
