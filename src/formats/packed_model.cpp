#include "formats/packed_model.h"

namespace farside {

PackedModel packModel(const Model& model) {
  PackedModel packed;
  for (const Mesh& mesh : model.meshes) {
    for (const Primitive& primitive : mesh.primitives) {
      packed.cells.resize(packed.cells.size() + primitive.positionsM.size());
      packed.triangles += primitive.indices.size() / 3 * mesh.instances.size();
      if (primitive.topology == Topology::Points) packed.points += primitive.positionsM.size() * mesh.instances.size();
    }
  }
  return packed;
}

}  // namespace farside
