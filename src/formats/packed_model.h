#pragma once

#include <cstdint>
#include <vector>

#include "core/bytes.h"
#include "formats/model.h"

namespace farside {

/// One mesh at one or many places. Addresses count 16-byte cells from the start of `PackedModel::cells`.
struct PackedPart {
  glm::dmat4 modelFromPart{1};
  std::uint32_t clusterAddress = 0;
  std::uint32_t clusterCount = 0;
  std::uint32_t instanceAddress = 0;  ///< Zero for a mesh that stands once, at the part's origin.
  std::uint32_t instanceCount = 1;
};

/// A model cut into clusters and texture pages, ready to be copied to a GPU. packed_layout.wgsl gives the layout.
struct PackedModel {
  std::vector<glm::uvec4> cells;
  Bytes pages;
  /// The cells that name a page by its number in `pages`. Whoever stores the pages puts their true places there.
  std::vector<std::uint32_t> pageAddresses;
  std::vector<PackedPart> parts;
  /// Counted once for each instance.
  std::uint64_t triangles = 0;
  std::uint64_t points = 0;
  std::uint64_t texels = 0;
  bool hasMasks = false;
  bool hasBlending = false;
  bool hasDetailMaps = false;  ///< Any but base colour maps.

  std::uint64_t sizeBytes() const { return cells.size() * sizeof(cells[0]) + pages.size(); }
};

/// Safe from any thread.
PackedModel packModel(const Model& model);

/// A model with nothing but one map, at address zero, that is clamped up and down.
PackedModel packMap(const Image& image, bool isSrgb, Wrap across);

}  // namespace farside
