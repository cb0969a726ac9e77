#include <gmock/gmock.h>

#include "io/resumable_download.h"
#include "mocks/mock_server.h"
#include "support/shell.h"

namespace farside::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

class Download : public testing::Test {
 protected:
  Download() {
    Random random(3);
    for (int i = 0; i < 3500; ++i) body_ += static_cast<char>(random.below(256));
  }

  /// The file, or what went wrong.
  std::string get(const MockServer& server, int retries = 0) {
    progress_.clear();
    const Result<Bytes> bytes = attempt([&] {
      return download({server.url("/grid.img"), body_.size(), pieces(), 1000}, {.retries = retries, .backoffS = 0.001},
                      [&](std::uint64_t done) { progress_.push_back(done); });
    });
    return bytes ? std::string(asText(*bytes)) : bytes.error().what();
  }

  std::filesystem::path pieces() const { return folder_.path() / "pieces"; }

  /// It breaks off each reply to the third piece.
  MockServer brokenServer() const {
    return MockServer([this](const Asked& asked) {
      return Answer{.body = body_, .cutOff = asked.header("range") == "bytes=2000-2999"};
    });
  }

  std::string body_;
  std::vector<std::uint64_t> progress_;
  const TempFolder folder_;
};

TEST_F(Download, OutlastsCutConnectionsAndFailures) {
  const MockServer server([&](const Asked&) { return Answer{.body = body_}; },
                          {.failingShare = 0.2, .cutOffShare = 0.4});
  EXPECT_EQ(get(server, 20), body_);
  EXPECT_GT(server.count(), 4);
  EXPECT_THAT(progress_, ElementsAre(0, 1000, 2000, 3000, 3500));
}

TEST_F(Download, ResumesWithThePiecesThatAreAbsentOrShort) {
  EXPECT_THAT(get(brokenServer()), HasSubstr("breaking off"));
  const MockServer server([&](const Asked&) { return Answer{.body = body_}; });
  EXPECT_EQ(get(server), body_);
  EXPECT_THAT(progress_, ElementsAre(2000, 3000, 3500));
  EXPECT_EQ(server.count(), 2);
  std::filesystem::resize_file(pieces() / "1000", 10);
  EXPECT_EQ(get(server), body_);
  EXPECT_EQ(server.log()[2].header("range"), "bytes=1000-1999");
}

TEST_F(Download, AServerThatIgnoresRangesIsAskedOnce) {
  get(brokenServer());
  const MockServer server([&](const Asked&) { return Answer{.body = body_, .honoursRange = false}; });
  EXPECT_EQ(get(server), body_);
  EXPECT_EQ(server.count(), 1);
}

TEST_F(Download, AnotherFileIsRefusedAndCostsNoPieces) {
  get(brokenServer());
  for (const bool honoursRange : {true, false}) {
    const MockServer server([&](const Asked&) { return Answer{.body = body_ + "!", .honoursRange = honoursRange}; });
    EXPECT_THAT(get(server), HasSubstr("holds 3501 bytes, not 3500"));
  }
  EXPECT_EQ(textOf(pieces() / "1000"), body_.substr(1000, 1000));
  EXPECT_FALSE(exists(pieces() / "2000"));
}

}  // namespace
}  // namespace farside::test
