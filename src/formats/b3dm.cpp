#include "formats/gltf.h"
#include "formats/tile_formats.h"
#include "formats/tile_tables.h"

namespace farside {

std::vector<Mesh> decodeB3dm(ByteView bytes, Decoding& decoding) {
  ByteReader reader(bytes);
  readTileHeader(reader);
  // Two older headers are shorter, and also claim version 1. Where they end comes JSON or `glTF`, which read as a
  // length gives at least this.
  constexpr std::uint32_t kTextAsLength = 0x22000000;
  const auto words = ByteReader(reader).read<std::array<std::uint32_t, 4>>("header");
  TableSizes sizes;
  std::uint64_t featureCount = 0;
  if (words[2] >= kTextAsLength) {
    featureCount = reader.read<std::uint32_t>("header");
    sizes.batchJson = reader.read<std::uint32_t>("header");
  } else if (words[3] >= kTextAsLength) {
    sizes.batchJson = reader.read<std::uint32_t>("header");
    sizes.batchBinary = reader.read<std::uint32_t>("header");
    featureCount = reader.read<std::uint32_t>("header");
  } else {
    sizes = reader.read<TableSizes>("header");
  }

  const TileTables tables(reader, sizes);
  FeatureRange batch;
  decoding.tolerate(Problem::Severity::Warning, [&] {
    batch = tables.addFeatures(tables["BATCH_LENGTH"] ? tables.count("BATCH_LENGTH") : featureCount, decoding);
  });
  const glm::dvec4 centerM(tables.rtcCenterM(), 0);
  std::vector<Mesh> meshes = decodeGltf(reader.rest(), decoding, {}, batch);
  for (Mesh& mesh : meshes) {
    for (MeshInstance& instance : mesh.instances) instance.modelFromMesh[3] += centerM;
  }
  return meshes;
}

}  // namespace farside
