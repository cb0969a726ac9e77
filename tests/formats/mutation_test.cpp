#include <algorithm>
#include <cstdlib>

#include "formats/content_checks.h"
#include "formats/encoded_content.h"
#include "formats/feature_table.h"
#include "formats/image_codec.h"
#include "io/files.h"
#include "support/fixtures.h"

// Damaged content must give an error or a model that keeps its promises. A sanitised build also sees stray reads.
namespace farside::test {
namespace {

/// For each file. FARSIDE_MUTATIONS asks for a longer search.
int mutationCount() {
  const char* wanted = std::getenv("FARSIDE_MUTATIONS");
  return wanted ? std::stoi(wanted) : 200;
}

std::vector<GlbBuilder> seedModels() {
  return {metadataTriangle(),
          dracoModel(saddleCorners(3)),
          dracoModel(saddleCorners(2), true),
          meshoptModel(saddleCorners(2)),
          texturedTriangle(encodePng(twoSquares())),
          texturedTriangle(encodeJpeg(twoSquares(), 80)),
          texturedTriangle(twoSquaresAsKtx2(false)),
          texturedTriangle(twoSquaresAsKtx2(true))};
}

Bytes damaged(Bytes bytes, Random& random) {
  constexpr std::array<std::uint8_t, 6> kEdges{0, 1, 0x7f, 0x80, 0xff, '9'};
  for (std::uint32_t edits = 1 + random.below(3); edits > 0; --edits) {
    const std::size_t at = random.below(bytes.size());
    const std::uint32_t kind = random.below(16);
    if (kind == 0) {
      bytes.resize(at + 1);
    } else if (kind < 8) {
      bytes[at] ^= 1 << random.below(8);
    } else {
      const std::size_t length = std::min<std::size_t>(kind < 14 ? 1 : 4, bytes.size() - at);
      std::fill_n(&bytes[at], length, kEdges[random.below(kEdges.size())]);
    }
  }
  return bytes;
}

void listValues(nlohmann::json& json, std::vector<nlohmann::json*>& values) {
  for (nlohmann::json& child : json) {
    values.push_back(&child);
    if (child.is_structured()) listValues(child, values);
  }
}

/// Returns whether it decoded.
bool expectSafe(ByteView bytes) {
  identifyContent(bytes);
  const Result<DecodedContent> content = decodeContent(bytes, {}, {});
  if (!content) {
    EXPECT_NE(content.error().message(), "");
    return false;
  }
  EXPECT_EQ(brokenPromise(content->model), "");
  if (content->model.features) content->model.features->check();
  return true;
}

void expectSafeWhenDamaged(const Bytes& file, Random& random) {
  ASSERT_TRUE(expectSafe(file));
  for (int i = 0; i < mutationCount(); ++i) expectSafe(damaged(file, random));
}

TEST(Mutation, OfContainers) {
  Random random(1);
  const Bytes glb = metadataTriangle().glb();
  const Bytes b3dm = makeB3dm(triangleModel().glb(), {R"({"BATCH_LENGTH":1})", {}, R"({"n":[1]})"});
  const Bytes i3dm = makeI3dm(triangleModel().glb(), {R"({"INSTANCES_LENGTH":2,"EAST_NORTH_UP":true,
    "POSITION":{"byteOffset":0},"BATCH_ID":{"byteOffset":24}})",
                                                      Bytes(28, 1)});
  const Bytes pnts = dracoPnts(saddleCorners(2), {1, 2, 3});
  for (const Bytes& file : {glb, b3dm, i3dm, pnts, makeCmpt({pnts, makeCmpt({b3dm})})})
    expectSafeWhenDamaged(file, random);
}

TEST(Mutation, OfBuffers) {
  Random random(2);
  for (GlbBuilder& model : seedModels()) {
    const Bytes whole = model.buffer;
    for (int i = 0; i < mutationCount(); ++i) {
      model.buffer = damaged(whole, random);
      expectSafe(model.glb());
    }
  }
}

TEST(Mutation, OfJsonValues) {
  Random random(3);
  const nlohmann::json odd =
      parse(R"([null, true, -1, 0, 1, 2, 3, 4, 0.5, 255, 5121, 5125, 65536, 4294967295, 4294967296,
    9007199254740992, 1e300, "", "MAT4", "SCALAR", "STRING", "FLOAT64", "data:", [], [0], [[]], {}])");
  int decoded = 0;
  for (const GlbBuilder& seed : seedModels()) {
    for (int i = 0; i < mutationCount(); ++i) {
      GlbBuilder model = seed;
      std::vector<nlohmann::json*> values;
      listValues(model.json, values);
      *values[random.below(values.size())] = odd[random.below(odd.size())];
      decoded += expectSafe(model.glb()) ? 1 : 0;
    }
  }
  EXPECT_GT(decoded, mutationCount()) << "the mutations should reach past the first checks";
}

TEST(Mutation, OfSamples) {
  SKIP_WITHOUT(sharedFile("samples"));
  Random random(4);
  for (const char* name :
       {"tiles/BatchTableHierarchy/tile.b3dm", "tiles/PointCloudDraco/pointCloudDraco.pnts", "gltf/Box/BoxDraco.glb",
        "gltf/pirate/pirate.glb", "metadata/ComplexTypes/ComplexTypes.gltf"}) {
    expectSafeWhenDamaged(*readFile(sharedFile("samples") / name), random);
  }
}

}  // namespace
}  // namespace farside::test
