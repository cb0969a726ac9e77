#pragma once

#include "ground/geology.h"
#include "ground/roughness.h"
#include "ground/terrain.h"

namespace farside {

/// Where data or models hold the ground down to some size. Further off, ever larger landforms may be invented.
struct HeldGround {
  /// A unit vector, as a latitude and longitude give it.
  glm::dvec3 centre{0, 0, 1};
  double radiusM = 0;
  double sizeM = 0;
};

/// Part of a grid, which has been measured.
struct Plot {
  std::span<const glm::dvec3> directions;
  std::span<GroundSample> samples;
  /// Its box, spacing and means to cancel.
  Survey* survey = nullptr;
};

/// Continues a body's measured ground with its geology. Safe from any thread but the device's.
class Invention {
 public:
  /// With `continuesEarth`, it also goes on below the Earth's own sources.
  Invention(std::shared_ptr<const Geology> geology, const std::vector<GroundLayer>& layers,
            std::vector<HeldGround> underModels, bool continuesEarth);

  const Geology& geology() const { return *geology_; }
  /// The level of the patches that hold all of it.
  std::uint32_t finestLevel() const { return finestLevel_; }
  /// The size of the largest landform that is invented at a place. Zero if there is none.
  double largestM(const glm::dvec3& direction) const;

  /// Adds to the samples, and returns their cover in order. That is empty if nothing is invented in any plot.
  std::vector<glm::uvec2> apply(std::span<const Plot> plots) const;

 private:
  double heldM(const glm::dvec3& up) const;
  void addStakes(const Plot& plot, std::vector<wgsl::Stake>& stakes) const;

  std::shared_ptr<const Geology> geology_;
  double radiusM_;
  std::uint32_t finestLevel_ = 0;
  std::vector<HeldGround> held_;
  /// From coarse to fine.
  std::vector<SlopeSource> slopes_;
};

}  // namespace farside
