#pragma once

#include <atomic>
#include <functional>
#include <span>
#include <vector>

#include "farside/error.h"
#include "farside/source.h"
#include "space/vectors.h"

// Latitudes here are the body's own: geodetic on the Earth, and planetocentric elsewhere.
namespace farside {

/// West is from -180 to 180, and east is up to 360 more.
struct GeoBox {
  double westDeg = -180;
  double southDeg = -90;
  double eastDeg = 180;
  double northDeg = 90;

  bool touches(const GeoBox& other) const;
};

/// The least and greatest of their coordinates, with no wrapping.
GeoBox boxAround(std::span<const glm::dvec2> placesDeg);

/// A question to the ground's sources, which a worker asks and waits on.
struct Survey {
  /// Longitude from -180 to 180, then latitude: a smooth grid, row by row. It may hold a pole or the antimeridian.
  std::span<const glm::dvec2> placesDeg;
  std::uint32_t columns = 1;
  /// Holds all of the places.
  GeoBox box;
  /// The answer should hold no finer detail than this. Zero asks for the finest that there is.
  double spacingM = 0;
  /// Once it is set, a source that is waiting gives up, and its answer is thrown away.
  const std::atomic<bool>* isCancelled = nullptr;

  /// What the answer needed and could not get.
  std::vector<Problem> missing;
};

/// `exact(index)` for each node of a grid, but interpolated wherever that is good to `tolerance`. It is for colours:
/// a node's result depends on its neighbours, so heights must not use it.
std::vector<glm::dvec2> mapGrid(std::uint32_t columns, std::uint32_t rows, double tolerance,
                                const std::function<glm::dvec2(std::uint32_t)>& exact);

}  // namespace farside
