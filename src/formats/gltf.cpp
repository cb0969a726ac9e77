#include "formats/gltf.h"

#include <fmt/format.h>

#include <glm/gtc/quaternion.hpp>

#include "formats/gltf_primitive.h"

namespace farside {
namespace {

glm::dmat3 zUpFrom(UpAxis up) {
  if (up == UpAxis::X) return {0, 0, 1, 0, 1, 0, -1, 0, 0};
  if (up == UpAxis::Y) return {1, 0, 0, 0, 0, 1, 0, -1, 0};
  return glm::dmat3(1);
}

/// `rotation` is a quaternion with w last. It is normalised, since quantised ones are not quite.
glm::dmat4 compose(const glm::dvec3& offset, const glm::dvec4& rotation, const glm::dvec3& scale) {
  const glm::dmat3 axes = glm::mat3_cast(glm::normalize(glm::dquat(rotation.w, rotation.x, rotation.y, rotation.z)));
  return affine({axes[0] * scale.x, axes[1] * scale.y, axes[2] * scale.z}, offset);
}

glm::dmat4 parentFromNode(Json node) {
  if (!node["matrix"]) {
    return compose(vectorOr(node["translation"], glm::dvec3(0)), vectorOr(node["rotation"], glm::dvec4(0, 0, 0, 1)),
                   vectorOr(node["scale"], glm::dvec3(1)));
  }
  const auto m = node["matrix"].numbers<16>();
  return affine({m[0], m[1], m[2], m[4], m[5], m[6], m[8], m[9], m[10]}, {m[12], m[13], m[14]});
}

class SceneReader {
 public:
  SceneReader(GltfFile& file, FeatureRange batch)
      : file_(file),
        decoding_(file.decoding()),
        materials_(file),
        features_(file, batch),
        nodes_(file.root()["nodes"].items()),
        meshes_(file.root()["meshes"].items()),
        skins_(file.root()["skins"].items()),
        modelFromNodes_(nodes_.size()) {}

  std::vector<Mesh> read() && {
    file_.requestBuffers();
    materials_.requestImages();
    features_.requestSchema();
    if (decoding_.waitsForFiles()) return {};

    for (const std::size_t node : placeNodes()) {
      if (nodes_[node]["mesh"]) decoding_.tolerate(Problem::Severity::Error, [&] { addNode(node); });
    }
    return std::move(output_);
  }

 private:
  /// Fills `modelFromNodes_`, and lists the scene's nodes, parents first.
  std::vector<std::size_t> placeNodes() {
    const Json root = file_.root();
    const std::vector<Json> scenes = root["scenes"].items();
    if (scenes.empty()) {
      if (!meshes_.empty()) decoding_.warn(root["scenes"], "missing, so none of the model's meshes is shown");
      return {};
    }
    std::vector<std::size_t> order;
    const auto place = [&](Json references, const glm::dmat4& modelFromParent) {
      for (const Json& reference : references.items()) {
        decoding_.tolerate(Problem::Severity::Error, [&] {
          const std::size_t node = reference.index(nodes_.size());
          if (modelFromNodes_[node]) reference.fail("this node has two parents, or is its own ancestor");
          modelFromNodes_[node] = modelFromParent * parentFromNode(nodes_[node]);
          order.push_back(node);
        });
      }
    };
    place((root["scene"] ? itemAt(scenes, root["scene"]) : scenes.front())["nodes"],
          affine(zUpFrom(decoding_.settings().gltfUpAxis),
                 vectorOr(root["extensions"]["CESIUM_RTC"]["center"], glm::dvec3(0))));
    for (std::size_t next = 0; next < order.size();) {
      const std::size_t parent = order[next++];
      place(nodes_[parent]["children"], *modelFromNodes_[parent]);
    }
    return order;
  }

  void addNode(std::size_t index) {
    const Json node = nodes_[index];
    const std::size_t mesh = node["mesh"].index(meshes_.size());
    RestPose pose{(node["weights"] ? node["weights"] : meshes_[mesh]["weights"]).items()};
    const glm::dmat4 modelFromNode = node["skin"] ? poseSkin(node["skin"], pose) : *modelFromNodes_[index];
    const std::vector<MeshInstance> instances = readInstances(node, modelFromNode);

    const bool hasOwnShape = node["skin"] || node["weights"];
    const std::size_t slot = hasOwnShape ? output_.size() : slots_.try_emplace(mesh, output_.size()).first->second;
    if (slot == output_.size()) {
      output_.emplace_back();
      readPrimitives(meshes_[mesh], pose, output_.back().primitives);
    }
    output_[slot].instances.insert(output_[slot].instances.end(), instances.begin(), instances.end());
  }

  void readPrimitives(Json mesh, const RestPose& pose, std::vector<Primitive>& primitives) {
    for (const Json& json : mesh["primitives"].items()) {
      decoding_.tolerate(Problem::Severity::Error, [&] {
        decoding_.spend(1, sizeof(Primitive));
        if (auto primitive = readGltfPrimitive(json, pose, file_, materials_, features_)) {
          primitives.push_back(std::move(*primitive));
        }
      });
    }
  }

  /// Returns the frame that the joint matrices lead to. It lies at the first joint, so that floats are enough.
  glm::dmat4 poseSkin(Json reference, RestPose& pose) {
    const Json skin = itemAt(skins_, reference);
    const std::vector<Json> joints = skin["joints"].items();
    std::vector<glm::mat4> jointsFromMesh = decoding_.allocate(joints.size(), glm::mat4(1));
    if (const Json matrices = skin["inverseBindMatrices"]; matrices && !joints.empty()) {
      const NumberArray array = file_.accessor(matrices);
      if (array.count() < joints.size()) matrices.fail("expected a matrix for each joint");
      array.part(0, joints.size()).readFloats(reinterpret_cast<float*>(jointsFromMesh.data()), 16);
    }
    glm::dvec3 originM(0);
    for (std::size_t i = 0; i < joints.size(); ++i) {
      const std::optional<glm::dmat4>& modelFromJoint = itemAt(modelFromNodes_, joints[i]);
      if (!modelFromJoint) joints[i].fail("this joint is not in the scene");
      if (i == 0) originM = glm::dvec3((*modelFromJoint)[3]);
      pose.jointMatrices.emplace_back(translation(-originM) * *modelFromJoint * glm::dmat4(jointsFromMesh[i]));
    }
    return translation(originM);
  }

  std::vector<MeshInstance> readInstances(Json node, const glm::dmat4& modelFromNode) {
    const Json attributes = node["extensions"]["EXT_mesh_gpu_instancing"]["attributes"];
    if (attributes.members().empty()) return {{modelFromNode}};
    const std::size_t count = file_.accessor(attributes.members().front().second).count();
    const auto find = [&](std::string_view name) {
      const NumberArray array = file_.accessor(attributes[name]);
      if (array.count() != count) attributes[name].fail(fmt::format("expected {} elements, like the others", count));
      return array;
    };
    std::vector<MeshInstance> instances = decoding_.allocate<MeshInstance>(count);
    const auto readOr = [&]<class Vector>(const char* name, const Vector& fallback) {
      return attributes[name] ? decoding_.readVectors(find(name), fallback) : decoding_.allocate(count, fallback);
    };
    const std::vector<glm::vec3> offsets = readOr("TRANSLATION", glm::vec3(0));
    const std::vector<glm::vec4> rotations = readOr("ROTATION", glm::vec4(0, 0, 0, 1));
    const std::vector<glm::vec3> scales = readOr("SCALE", glm::vec3(1));
    for (std::size_t i = 0; i < count; ++i) {
      instances[i].modelFromMesh = modelFromNode * compose(offsets[i], rotations[i], scales[i]);
    }

    decoding_.tolerate(Problem::Severity::Warning, [&] {
      const std::optional<FeatureIdSet> set = features_.ofInstances(node);
      if (!set) return;
      const auto rows = set->attribute.empty() ? std::nullopt : std::optional(find(set->attribute));
      const std::vector<std::uint32_t> ids = features_.readIds(*set, rows, 0, count);
      for (std::size_t i = 0; i < count; ++i) instances[i].featureId = ids[i];
    });
    return instances;
  }

  GltfFile& file_;
  Decoding& decoding_;
  GltfMaterials materials_;
  GltfFeatures features_;
  std::vector<Json> nodes_;
  std::vector<Json> meshes_;
  std::vector<Json> skins_;
  std::vector<std::optional<glm::dmat4>> modelFromNodes_;
  std::map<std::size_t, std::size_t> slots_;  ///< Where in `output_` each of the file's meshes went.
  std::vector<Mesh> output_;
};

/// Providers separate their credits with semicolons, so those of a composite tile's parts are joined with one.
void addCopyright(Model& model, Json copyright) {
  if (!copyright.isString() || model.copyright.contains(copyright.string())) return;
  model.copyright.append(model.copyright.empty() ? "" : ";").append(copyright.string());
}

}  // namespace

std::vector<Mesh> decodeGltf(ByteView bytes, Decoding& decoding, std::string_view uri, FeatureRange batch) {
  GltfFile file(bytes, uri, decoding);
  addCopyright(decoding.model(), file.root()["asset"]["copyright"]);
  return SceneReader(file, batch).read();
}

}  // namespace farside
