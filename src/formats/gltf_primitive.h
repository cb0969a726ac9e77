#pragma once

#include <optional>
#include <vector>

#include "formats/gltf_features.h"
#include "formats/gltf_materials.h"

namespace farside {

/// The shape that a mesh takes while no animation plays.
struct RestPose {
  std::vector<Json> morphWeights;
  std::vector<glm::mat4> jointMatrices;
};

/// Nothing if the primitive has no triangles or points. Throws Error if it is broken.
std::optional<Primitive> readGltfPrimitive(Json json, const RestPose& pose, GltfFile& file, GltfMaterials& materials,
                                           GltfFeatures& features);

}  // namespace farside
