#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "farside/error.h"
#include "formats/model.h"
#include "space/oriented_box.h"

namespace farside {

struct GeneratedTile {
  OrientedBox boxInBody;
  /// The size of what is lost by not drawing the children.
  double geometricErrorM = 0;
  /// Whether children are drawn beside this tile (ADD) or in its place (REPLACE).
  bool additive = false;
  bool hasContent = false;
  std::vector<std::uint32_t> children;
};

/// A tileset whose content is built on demand from some other kind of data.
class GeneratedTileset {
 public:
  virtual ~GeneratedTileset() = default;

  /// The first is the root.
  virtual const std::vector<GeneratedTile>& tiles() const = 0;
  /// What was left out of the data, or made up. `where` names the field, but not the file.
  virtual std::vector<Problem> warnings() const { return {}; }
  /// The west, south, east and north of each plot that it has built on the scene's ground, in geodetic degrees.
  virtual std::vector<glm::dvec4> plotsDeg() const { return {}; }
  /// The model's frame is the body's. Safe from any thread.
  virtual Model build(std::uint32_t tile) const = 0;
};

}  // namespace farside
