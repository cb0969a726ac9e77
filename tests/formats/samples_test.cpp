#include "formats/content_checks.h"
#include "formats/feature_table.h"
#include "formats/image_decoders.h"
#include "io/files.h"
#include "io/url.h"
#include "support/fixtures.h"

// Files from other people's tools. The counts are those of the samples' index, which were made without Farside.
namespace farside::test {
namespace {

DecodedContent decodeFile(const std::filesystem::path& path) {
  const Bytes bytes = *readFile(path);
  for (Attachments files;;) {
    DecodedContent content = *decodeContent(bytes, files, {});
    if (content.missingUris.empty()) return content;
    for (const std::string& uri : content.missingUris)
      files.emplace(uri, readFile(*localPath(*resolveUrl(fileUrl(path), uri))));
  }
}

TEST(Samples, HoldTheirStatedTrianglesAndPoints) {
  SKIP_WITHOUT(sharedFile("samples"));
  for (const auto& [name, triangles, points] : std::vector<std::tuple<const char*, std::size_t, std::size_t>>{
           {"gltf/MilkTruckDraco/CesiumMilkTruck.gltf", 3624, 0},
           {"gltf/BoxTexturedWebp/BoxTexturedWebp.gltf", 12, 0},
           {"gltf/MeshPrimitiveModes/MeshPrimitiveModes.gltf", 16, 7},
           {"gltf/Box/BoxDraco.glb", 12, 0},
           {"gltf/Box/BoxMeshopt.glb", 12, 0},
           {"gltf/pirate/pirate.glb", 5010, 0},
           {"gltf/Box With Spaces/glTF/Box With Spaces.gltf", 12, 0},
           {"metadata/GpuInstancesMetadata/GpuInstancesMetadata.gltf", 120, 0},
           {"tiles/BatchedDeprecated1/batchedDeprecated1.b3dm", 120, 0},
           {"tiles/BatchTableHierarchyLegacy/tile.b3dm", 3030, 0},
           {"tiles/Composite/composite.cmpt", 420, 0},
           {"tiles/CompositeOfInstanced/compositeOfInstanced.cmpt", 600, 0},
           {"tiles/PointCloudDracoPartial/pointCloudDracoPartial.pnts", 0, 1000}}) {
    SCOPED_TRACE(name);
    const DecodedContent content = decodeFile(sharedFile("samples") / name);
    EXPECT_EQ(placedVertices(content.model).size(), triangles * 3 + points);
    EXPECT_EQ(brokenPromise(content.model), "");
    for (const Problem& problem : content.problems) EXPECT_EQ(problem.message, "lines are not drawn");
    EXPECT_TRUE(!content.model.features || content.model.features->check().empty());
  }
}

TEST(Samples, APhotogrammetryTileHasItsKtx2Texture) {
  const std::filesystem::path path = sharedFile("samples/real/agi-ktx2/0/0.glb");
  SKIP_WITHOUT(path);
  if (!canDecodeKtx2()) GTEST_SKIP() << "this build lacks the transcoder";
  const Model model = decodeClean(*readFile(path));
  EXPECT_EQ(placedVertices(model).size(), 18916U * 3);
  EXPECT_EQ(model.images.size(), 1U);
}

}  // namespace
}  // namespace farside::test
