#pragma once

#include <filesystem>

#include "io/transport.h"
#include "scene/footing.h"
#include "support/fixtures.h"
#include "tiles/underside.h"

namespace farside::test {

/// A source on disk, opened as a scene with a ground opens it.
class Opened {
 public:
  explicit Opened(const Source& source, const Datum& datum = {}, const GroundHeights& ground = {});

  Underside::Kind kind() const { return extent.underside->kind; }
  /// What the footing makes of `before` at a place, whose height is ignored.
  GroundSample groundAt(const Location& place, GroundSample before, float measured = 0, double spacingM = 0) const;
  /// The vertices of all of its contents at every level, by content and feature.
  std::vector<std::vector<Location>> features();

 private:
  Source source_;
  Datum datum_;
  GroundHeights ground_;
  JobPool pool_;
  Transport transport_{{}, pool_};

 public:
  SourceExtent extent;
  std::shared_ptr<const Footing> footing;
};

/// Triangles in metres east, north and up.
using Soup = std::vector<glm::vec3>;

/// Walls and a roof, and a floor if `isClosed`.
void addBox(Soup& soup, const glm::dvec3& footM, const glm::dvec3& sizeM, bool isClosed = true);
Soup sheetOf(const glm::dvec2& lowM, double widthM, int cells, const std::function<double(glm::dvec2)>& heightM);

/// Writes a tileset with a tile for each soup and tight boxes, and returns its path. `root` may be empty.
std::string writeTileset(const TempFolder& folder, const Soup& root, const std::vector<Soup>& leaves,
                         double rootErrorM = 50);

/// The value that this share of them are below.
double quantile(std::vector<double> values, double share);

}  // namespace farside::test
