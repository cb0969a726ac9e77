#pragma once

#include "formats/packed_model.h"

namespace farside {

struct PackedMaterial {
  std::uint32_t address = 0;
  std::uint32_t clusterFlags = 0;
};

/// One for each of the model's materials. Only those that a primitive uses are stored, with their textures.
std::vector<PackedMaterial> packMaterials(const Model& model, PackedModel& packed);

}  // namespace farside
