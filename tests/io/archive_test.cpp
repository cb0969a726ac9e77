#include <fmt/format.h>
#include <gmock/gmock.h>
#include <libdeflate.h>
#include <zstd.h>

#include "io/client.h"

namespace farside::test {
namespace {

using testing::HasSubstr;
using testing::StartsWith;

enum Method { kStored = 0, kDeflate = 8, kZstd = 93 };

struct Member {
  std::string name;
  std::string body;
  Method method = kStored;
  std::size_t paddingBytes = 0;
};

std::string little(std::uint64_t value, int bytes) {
  std::string text;
  for (int i = 0; i < bytes; ++i) text += static_cast<char>(value >> (8 * i));
  return text;
}

std::string packed(const Member& member) {
  if (member.method == kStored) return member.body;
  if (member.method == kDeflate) {
    const std::string wrapped = gzipped(member.body);
    return wrapped.substr(10, wrapped.size() - 18);
  }
  std::string frame(ZSTD_compressBound(member.body.size()), '\0');
  frame.resize(ZSTD_compress(frame.data(), frame.size(), member.body.data(), member.body.size(), 1));
  return frame;
}

/// A ZIP file, by sections 4.3.7, 4.3.12 and 4.3.16 of its specification.
std::string zipOf(const std::vector<Member>& members) {
  std::string file;
  std::string directory;
  for (const Member& member : members) {
    const std::string data = packed(member);
    const std::string fields = little(20, 4) + little(member.method, 2) + little(0x210000, 4) +
                               little(libdeflate_crc32(0, member.body.data(), member.body.size()), 4) +
                               little(data.size(), 4) + little(member.body.size(), 4) + little(member.name.size(), 2);
    directory += fmt::format("PK\1\2{}{}{}{}{}", little(20, 2), fields, std::string(12, '\0'), little(file.size(), 4),
                             member.name);
    file += fmt::format("PK\3\4{}{}{}{}{}", fields, little(member.paddingBytes, 2), member.name,
                        std::string(member.paddingBytes, '\0'), data);
  }
  return file + directory + "PK\5\6" + little(0, 4) + little(members.size(), 2) + little(members.size(), 2) +
         little(directory.size(), 4) + little(file.size(), 4) + little(0, 2);
}

class Archives : public testing::Test {
 protected:
  void expectAllOf(const std::string& address) const {
    Client client({address});
    EXPECT_EQ(client.root(), "root");
    EXPECT_EQ(client.followAll({"a b/+1.glb", "zstd.glb", "gzipped.glb", "padded.glb", "windows/x.glb", "empty"}),
              (std::vector<std::string>{noise(1, 900), noise(2, 900), "inner", "after padding", "x", ""}));
    EXPECT_THAT(client.follow("gone.glb"), HasSubstr("gone.glb: is not in the archive"));
  }

  const TempFolder folder;
  const std::string bytes = zipOf({{"tileset.json", "root", kDeflate},
                                   {"a b/+1.glb", noise(1, 900), kDeflate},
                                   {"zstd.glb", noise(2, 900), kZstd},
                                   {"gzipped.glb", gzipped("inner")},
                                   {"padded.glb", "after padding", kStored, 5000},
                                   {"windows\\x.glb", "x"},
                                   {"empty", ""},
                                   {"unwanted.glb", std::string(2'000'000, 'u')}});
  const std::filesystem::path file = folder.write("city.3tz", bytes);
};

TEST_F(Archives, OpenFromDiskWhateverTheirName) {
  expectAllOf(file.string());
  expectAllOf(folder.write("download", bytes).string());
}

TEST_F(Archives, OpenFromAServerThatMisbehaves) {
  expectAllOf(MockServer(folder.path(), {.failingShare = 0.2, .cutOffShare = 0.2}).url("/city.3tz?key=k"));
  folder.write("download", bytes);
  expectAllOf(MockServer(folder.path()).url("/download"));
}

TEST_F(Archives, AreNotDownloadedWhole) {
  const MockServer server(folder.path());
  Client client({server.url("/city.3tz")});
  EXPECT_EQ(client.follow("zstd.glb"), noise(2, 900));
  EXPECT_LT(client.counters().downloadedBytes, bytes.size() / 10);
}

TEST_F(Archives, AreDownloadedOnceFromAServerWithoutRanges) {
  const MockServer server([&](const Asked&) { return Answer{.body = bytes, .honoursRange = false}; });
  expectAllOf(server.url("/city.3tz"));
  EXPECT_EQ(server.count(), 1);
}

TEST_F(Archives, MayBeLinkedFromATileset) {
  Client client({folder.write("outer.json", "{}").string()});
  EXPECT_EQ(client.follow("city.3tz"), "root");
  EXPECT_EQ(client.follow("city.3tz/gzipped.glb"), "inner");
}

TEST_F(Archives, MayHaveADirectoryLongerThanTheFirstRead) {
  std::vector<Member> members{{"export/tileset.json", "root"}};
  for (int i = 0; i < 4000; ++i) members.push_back({fmt::format("export/{}.glb", i), std::to_string(i)});
  folder.write("many.3tz", zipOf(members));
  const MockServer server(folder.path());
  EXPECT_THAT(Client({server.url("/many.3tz")}).followAll({"7.glb", "3999.glb"}), testing::ElementsAre("7", "3999"));
}

TEST_F(Archives, RefuseAnEntryPastTheLimit) {
  EXPECT_THAT(Client({file.string()}, {.fileLimitBytes = 1 << 20}).follow("unwanted.glb"), HasSubstr("limit of 1 MiB"));
}

TEST_F(Archives, NeverGiveWrongBytesWhenDamaged) {
  const std::string body = noise(3, 60);
  const std::string whole = zipOf({{"tileset.json", body, kDeflate}});
  for (std::size_t at = 4; at < whole.size(); ++at) {
    std::string flipped = whole;
    flipped[at] ^= 0x55;
    EXPECT_THAT(Client({folder.write("bad.3tz", flipped).string()}).root(), testing::AnyOf(body, StartsWith("error:")));
    EXPECT_THAT(Client({folder.write("cut.3tz", whole.substr(0, at)).string()}).root(),
                HasSubstr("cut.3tz: the archive is damaged"));
  }
}

}  // namespace
}  // namespace farside::test
