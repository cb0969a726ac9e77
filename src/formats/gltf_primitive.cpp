#include "formats/gltf_primitive.h"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

#include "formats/draco_geometry.h"
#include "formats/primitive_repair.h"

namespace farside {
namespace {

enum Mode : std::uint8_t { Points, Lines, LineLoop, LineStrip, Triangles, TriangleStrip, TriangleFan };

/// A primitive's indices and attributes, whether Draco holds them or accessors do.
class Vertices {
 public:
  Vertices(Json primitive, GltfFile& file)
      : file_(file), primitive_(primitive), dracoJson_(primitive["extensions"]["KHR_draco_mesh_compression"]) {
    if (dracoJson_) draco_.emplace(file.bufferView(dracoJson_["bufferView"]), dracoJson_);
    count_ = draco_ ? draco_->pointCount() : file.accessor(primitive["attributes"]["POSITION"]).count();
    file.decoding().spend(draco_ ? count_ : 0, sizeof(glm::vec3));
  }

  bool isCompressed() const { return draco_.has_value(); }
  bool isIndexed() const { return draco_ || primitive_["indices"]; }
  std::size_t first() const { return first_; }
  std::size_t count() const { return count_; }

  /// Also narrows the vertices to the range in use, since many primitives may index one large accessor.
  std::vector<std::uint32_t> readIndices() {
    Decoding& decoding = file_.decoding();
    if (!isIndexed()) {
      std::vector<std::uint32_t> sequence = decoding.allocate<std::uint32_t>(count_);
      std::ranges::iota(sequence, 0);
      return sequence;
    }
    std::vector<std::uint32_t> indices =
        draco_ ? draco_->indices() : decoding.readWholeNumbers(file_.accessor(primitive_["indices"]));
    if (indices.empty()) return indices;
    std::uint32_t low = indices[0];
    std::uint32_t high = indices[0];
    for (const std::uint32_t index : indices) {
      low = std::min(low, index);
      high = std::max(high, index);
    }
    if (high >= count_) primitive_["indices"].fail(fmt::format("refers to vertex {}, but there are {}", high, count_));
    if (low > 0) std::ranges::for_each(indices, [&](std::uint32_t& index) { index -= low; });
    first_ = low;
    count_ = high - low + 1;
    return indices;
  }

  std::optional<NumberArray> find(std::string_view name, std::uint32_t components) {
    const Json reference = primitive_["attributes"][name];
    if (!reference) return std::nullopt;
    const Json dracoId = dracoJson_["attributes"][name];
    return narrow(dracoId ? draco_->attribute(dracoId, file_.isNormalized(reference)) : file_.accessor(reference),
                  reference, components);
  }

  NumberArray narrow(const NumberArray& array, Json reference, std::uint32_t components) const {
    if (array.count() < first_ + count_) reference.fail("it has fewer elements than the primitive has vertices");
    if (array.type().components < components) reference.fail(fmt::format("expected {} components", components));
    return array.part(first_, count_);
  }

  /// Empty if the attribute is absent. One that is broken is reported, and the mesh goes on without it.
  template <class Vector>
  std::vector<Vector> readOptional(std::string_view name, std::uint32_t components, const Vector& padding = Vector(0)) {
    std::vector<Vector> vectors;
    file_.decoding().tolerate(Problem::Severity::Error, [&] {
      if (const auto array = find(name, components)) vectors = file_.decoding().readVectors(*array, padding);
    });
    return vectors;
  }

 private:
  GltfFile& file_;
  Json primitive_;
  Json dracoJson_;
  std::optional<DracoGeometry> draco_;
  std::size_t first_ = 0;
  std::size_t count_ = 0;
};

std::vector<std::uint32_t> listTriangles(std::vector<std::uint32_t> indices, Mode mode, Decoding& decoding) {
  if (mode == Triangles || indices.size() < 3) {
    indices.resize(indices.size() / 3 * 3);
    return indices;
  }
  std::vector<std::uint32_t> list = decoding.allocate<std::uint32_t>((indices.size() - 2) * 3);
  for (std::size_t i = 0; i + 2 < indices.size(); ++i) {
    const std::size_t swap = mode == TriangleStrip ? i % 2 : 0;
    list[i * 3] = indices[mode == TriangleFan ? 0 : i];
    list[i * 3 + 1] = indices[i + 1 + swap];
    list[i * 3 + 2] = indices[i + 2 - swap];
  }
  return list;
}

void applyMorphs(Primitive& primitive, Json json, const RestPose& pose, const Vertices& vertices, GltfFile& file) {
  const std::vector<Json> targets = json["targets"].items();
  for (std::size_t t = 0; t < std::min(targets.size(), pose.morphWeights.size()); ++t) {
    const auto weight = static_cast<float>(pose.morphWeights[t].number());
    for (auto [name, values] : {std::pair("POSITION", &primitive.positionsM), {"NORMAL", &primitive.normals}}) {
      const Json reference = targets[t][name];
      if (weight == 0 || !reference) continue;
      const auto steps =
          file.decoding().readVectors<glm::vec3>(vertices.narrow(file.accessor(reference), reference, 3));
      for (std::size_t i = 0; i < values->size(); ++i) (*values)[i] += weight * steps[i];
    }
  }
}

void applySkin(Primitive& primitive, Json json, const RestPose& pose, Vertices& vertices, Decoding& decoding) {
  std::vector<glm::mat4> blends;
  for (int set = 0;; ++set) {
    const auto joints = vertices.find(fmt::format("JOINTS_{}", set), 4);
    const auto weights = vertices.find(fmt::format("WEIGHTS_{}", set), 4);
    if (!joints || !weights) break;
    if (blends.empty()) blends = decoding.allocate(vertices.count(), glm::mat4(0));
    for (std::size_t i = 0; i < blends.size() * 4; ++i) {
      const double joint = joints->at(i / 4, i % 4);
      const auto weight = static_cast<float>(weights->at(i / 4, i % 4));
      if (weight == 0) continue;
      const bool isInSkin = joint >= 0 && joint < static_cast<double>(pose.jointMatrices.size());
      if (!isInSkin) json["attributes"].fail("a vertex names a joint that the skin lacks");
      blends[i / 4] += weight * pose.jointMatrices[static_cast<std::size_t>(joint)];
    }
  }
  for (std::size_t i = 0; i < blends.size(); ++i) {
    primitive.positionsM[i] = glm::vec3(blends[i] * glm::vec4(primitive.positionsM[i], 1));
    if (!primitive.normals.empty()) primitive.normals[i] = glm::mat3(blends[i]) * primitive.normals[i];
  }
}

void readFeatureIds(Primitive& primitive, Json json, Vertices& vertices, GltfFeatures& features) {
  const std::optional<FeatureIdSet> set = features.ofPrimitive(json);
  if (!set) return;
  const std::optional<NumberArray> rows = vertices.find(set->attribute, 1);
  if (!rows && !set->attribute.empty()) json["attributes"][set->attribute].fail("missing, so there are no feature ids");
  primitive.featureIds = features.readIds(*set, rows, vertices.first(), vertices.count());
}

}  // namespace

std::optional<Primitive> readGltfPrimitive(Json json, const RestPose& pose, GltfFile& file, GltfMaterials& materials,
                                           GltfFeatures& features) {
  Decoding& decoding = file.decoding();
  if (json["mode"].count(Triangles) > TriangleFan) json["mode"].fail("expected a mode from 0 to 6");
  const auto mode = static_cast<Mode>(json["mode"].count(Triangles));
  if (mode != Points && mode < Triangles) {
    decoding.warn(file.root()["meshes"], "lines are not drawn");
    return std::nullopt;
  }
  if (!json["attributes"]["POSITION"]) {
    decoding.warn(json, "it has no POSITION, and was left out");
    return std::nullopt;
  }

  Vertices vertices(json, file);
  Primitive primitive;
  std::vector<std::uint32_t> pointOrder;
  if (mode != Points) {
    primitive.indices = listTriangles(vertices.readIndices(), vertices.isCompressed() ? Triangles : mode, decoding);
    if (primitive.indices.empty()) return std::nullopt;
  } else {
    primitive.topology = Topology::Points;
    if (vertices.isIndexed()) pointOrder = vertices.readIndices();
  }
  primitive.positionsM = decoding.readVectors<glm::vec3>(*vertices.find("POSITION", 3));
  primitive.normals = vertices.readOptional<glm::vec3>("NORMAL", 3);
  primitive.colors = vertices.readOptional("COLOR_0", 3, glm::vec4(1));
  decoding.tolerate(Problem::Severity::Warning, [&] { readFeatureIds(primitive, json, vertices, features); });

  const GltfMaterials::Use& use =
      materials.use(json["material"], !primitive.colors.empty(), mode == Points && primitive.normals.empty());
  primitive.material = use.material;
  for (std::size_t set = 0; set < use.texCoords.size(); ++set) {
    primitive.uvSets[set] = vertices.readOptional<glm::vec2>(fmt::format("TEXCOORD_{}", use.texCoords[set]), 2);
  }

  applyMorphs(primitive, json, pose, vertices, file);
  if (!pose.jointMatrices.empty()) applySkin(primitive, json, pose, vertices, decoding);
  if (!pointOrder.empty()) {
    decoding.spend(pointOrder.size(), sizeof(glm::mat4));
    selectVertices(primitive, pointOrder);
  }
  if (removeNonFinite(primitive)) decoding.warn(json, kNonFiniteWarning);
  if (mode == Points ? primitive.positionsM.empty() : primitive.indices.empty()) return std::nullopt;
  return primitive;
}

}  // namespace farside
