#include "formats/content_checks.h"

#include <algorithm>
#include <cmath>

namespace farside::test {
namespace {

std::string brokenPromise(const Primitive& primitive, const Model& model) {
  const std::size_t count = primitive.positionsM.size();
  if (primitive.material >= model.materials.size()) return "a material is out of range";
  for (const std::size_t size : {primitive.normals.size(), primitive.uvSets[0].size(), primitive.uvSets[1].size(),
                                 primitive.colors.size(), primitive.featureIds.size()}) {
    if (size != 0 && size != count) return "attributes differ in length";
  }
  if (primitive.indices.size() % 3 != 0) return "a triangle is incomplete";
  if (primitive.indices.empty() != (primitive.topology == Topology::Points)) return "indices do not fit the topology";
  if (!primitive.indices.empty() && std::ranges::max(primitive.indices) >= count) return "an index is out of range";
  for (const glm::vec3& point : primitive.positionsM) {
    if (!std::isfinite(point.x) || !std::isfinite(point.y) || !std::isfinite(point.z))
      return "a position is not finite";
  }
  return {};
}

}  // namespace

Model decodeClean(ByteView bytes, const ContentSettings& settings, const Attachments& attachments) {
  DecodedContent content = *decodeContent(bytes, attachments, settings);
  EXPECT_THAT(content.missingUris, testing::IsEmpty());
  for (const Problem& problem : content.problems) ADD_FAILURE() << problem.where << ": " << problem.message;
  EXPECT_EQ(brokenPromise(content.model), "");
  return std::move(content.model);
}

std::string faultsOf(ByteView bytes, const Attachments& attachments) {
  const Result<DecodedContent> content = decodeContent(bytes, attachments, kZUp);
  if (!content) return content.error().what();
  std::string lines;
  for (const Problem& problem : content->problems) lines += problem.where + ": " + problem.message + "\n";
  return lines;
}

std::string brokenPromise(const Model& model) {
  for (const Image& image : model.images) {
    if (image.rgba.empty() || image.rgba.size() != std::size_t{image.width} * image.height * 4) return "a bad image";
  }
  for (const Material& material : model.materials) {
    for (const auto& use : {material.baseColorMap, material.metalRoughnessMap, material.normalMap, material.emissiveMap,
                            material.occlusionMap}) {
      if (use && (use->image >= model.images.size() || use->uvSet > 1)) return "a texture is out of range";
    }
  }
  for (const Mesh& mesh : model.meshes) {
    for (const Primitive& primitive : mesh.primitives) {
      if (std::string broken = brokenPromise(primitive, model); !broken.empty()) return broken;
    }
  }
  return {};
}

std::vector<glm::dvec3> placedVertices(const Model& model) {
  std::vector<glm::dvec3> placed;
  for (const Mesh& mesh : model.meshes) {
    for (const MeshInstance& instance : mesh.instances) {
      for (const Primitive& primitive : mesh.primitives) {
        const bool isIndexed = !primitive.indices.empty();
        for (std::size_t i = 0; i < (isIndexed ? primitive.indices.size() : primitive.positionsM.size()); ++i) {
          placed.push_back(
              transformPoint(instance.modelFromMesh, primitive.positionsM[isIndexed ? primitive.indices[i] : i]));
        }
      }
    }
  }
  return placed;
}

void expectNear(const std::vector<glm::dvec3>& actual, const std::vector<glm::dvec3>& expected, double tolerance) {
  ASSERT_EQ(actual.size(), expected.size());
  for (std::size_t i = 0; i < actual.size(); ++i) {
    EXPECT_LE(glm::distance(actual[i], expected[i]), tolerance)
        << "vertex " << i << " is at " << actual[i].x << ", " << actual[i].y << ", " << actual[i].z;
  }
}

}  // namespace farside::test
