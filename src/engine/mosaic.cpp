#include "engine/mosaic.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <ranges>

#include "engine/add_new.h"
#include "scene/projection.h"

namespace farside {
namespace {

/// Facets are this much finer than the picture, since filtering them softens it.
constexpr double kFineness = 1.5;
constexpr double kFacetPx = 2048;
constexpr double kLargestFacetPx = 5000;
/// For filters, and for the effects that look at a pixel's neighbours.
constexpr double kMarginPx = 12;
/// The face ahead takes directions up to this slope, so that most calibrated cameras have one facet.
constexpr double kWidestSlope = 1.25;

/// Directions are shared out among square cells on the faces of a cube.
struct Cell {
  glm::ivec3 key{0};
  Facet facet;
  glm::dvec2 reach{0};
  /// Of the picture's pixels that it has.
  glm::uvec2 first{~0U};
  glm::uvec2 last{0};
};

/// A direction's cell. The axis of its face has the largest number there is.
glm::ivec3 cellOf(const glm::dvec3& ray, double cellsPerSlope) {
  const glm::dvec3 size = glm::abs(ray) * glm::dvec3(1, 1, ray.z > 0 ? kWidestSlope : 1);
  const int axis = size.z >= std::max(size.x, size.y) ? 2 : size.x >= size.y ? 0 : 1;
  glm::ivec3 cell = glm::round(ray / std::abs(ray[axis]) * cellsPerSlope);
  cell[axis] = ray[axis] > 0 ? INT32_MAX : -INT32_MAX;
  return cell;
}

Facet facetOf(const glm::ivec3& cell, double cellsPerSlope, const Projector& projector) {
  glm::dvec3 forward;
  for (int axis = 0; axis < 3; ++axis) {
    forward[axis] = std::abs(cell[axis]) == INT32_MAX ? std::copysign(1, cell[axis]) : cell[axis] / cellsPerSlope;
  }
  forward = glm::normalize(forward);
  const glm::dvec3 right = glm::normalize(glm::cross(glm::dvec3(0, 1, 1e-9), forward));
  return {{right, glm::cross(forward, right), forward}, {}, kFineness * projector.pixelsPerRad(forward)};
}

/// The four texels round a point of a facet.
class Taps {
 public:
  Taps(const Facet& facet, const Frame& frame, const glm::dvec3& ray) : width_(facet.sizePx.x) {
    atPx = glm::dvec2(ray) * (facet.focalPx / ray.z) + (glm::dvec2(facet.sizePx) - 1.0) / 2.0;
    const glm::uvec2 corner = glm::clamp(atPx, glm::dvec2(0), glm::dvec2(facet.sizePx - 2U));
    share_ = atPx - glm::dvec2(corner);
    first_ = corner.y * width_ + corner.x;
    nearest = first_ + (share_.x < 0.5 ? 0 : 1) + (share_.y < 0.5 ? 0 : width_);
    if (frame.depthM.empty()) return;
    // The inverse of depth is linear across a plane, and the texels are of one surface if theirs are alike.
    const auto inverse = [&](std::size_t i) { return 1.0 / frame.depthM[i]; };
    const auto [least, most] =
        std::minmax({inverse(first_), inverse(first_ + 1), inverse(first_ + width_), inverse(first_ + width_ + 1)});
    isEdge_ = least < 0.95 * most;
  }

  template <class At>
  auto blend(const At& at) const {
    return glm::mix(glm::mix(at(first_), at(first_ + 1), share_.x),
                    glm::mix(at(first_ + width_), at(first_ + width_ + 1), share_.x), share_.y);
  }

  /// Nothing is blended across an edge.
  template <class At>
  auto onSurface(const At& at) const {
    return isEdge_ ? at(nearest) : blend(at);
  }

  glm::dvec2 atPx{0};
  std::size_t nearest = 0;

 private:
  std::size_t width_;
  std::size_t first_ = 0;
  glm::dvec2 share_{0};
  bool isEdge_ = false;
};

template <int kSize, class T, class Vector>
void put(std::vector<T>& values, std::size_t pixel, const Vector& value) {
  for (int i = 0; i < kSize; ++i) values[pixel * kSize + i] = static_cast<T>(value[i]);
}

void fillPixel(const Facet& facet, const Frame& from, const Projector& projector, glm::uvec2 pixel,
               const glm::dvec3& ray, Frame& frame) {
  const std::size_t index = std::size_t{pixel.y} * frame.view.width + pixel.x;
  const glm::dvec3 own = ray * facet.cameraFromFacet;
  const Taps taps(facet, from, own);
  const auto triples = [](const auto& values, std::size_t stride) {
    return [&values, stride](std::size_t i) {
      return glm::dvec3(values[stride * i], values[stride * i + 1], values[stride * i + 2]);
    };
  };
  if (!frame.picture.empty()) put<4>(frame.picture, index, glm::dvec4(taps.blend(triples(from.picture, 4)) + 0.5, 255));
  if (!frame.radiance.empty()) put<3>(frame.radiance, index, taps.blend(triples(from.radiance, 3)));
  if (!frame.normals.empty())
    put<3>(frame.normals, index, facet.cameraFromFacet * triples(from.normals, 3)(taps.nearest));
  if (!frame.labels.empty()) frame.labels[index] = from.labels[taps.nearest];
  if (!frame.depthM.empty()) {
    frame.depthM[index] =
        static_cast<float>(1 / (own.z * taps.onSurface([&](std::size_t i) { return 1.0 / from.depthM[i]; })));
  }
  if (frame.flowPx.empty()) return;
  const glm::dvec2 flowPx =
      taps.onSurface([&](std::size_t i) { return glm::dvec2(from.flowPx[2 * i], from.flowPx[2 * i + 1]); });
  const glm::dvec3 before(glm::dvec2(own) / own.z - flowPx / facet.focalPx, 1);
  glm::dvec2 movedPx = glm::dvec2(pixel) - projector.pixelOf(facet.cameraFromFacet * before);
  if (frame.view.projection == Projection::Equirectangular) movedPx.x = std::remainder(movedPx.x, frame.view.width);
  put<2>(frame.flowPx, index, movedPx);
}

void addFacts(const Frame& from, Frame& frame) {
  addNew(from.missing, frame.missing);
  addNew(from.warnings, frame.warnings);
  addNew(from.credits, frame.credits);
  addNew(from.invented, frame.invented);
  frame.labelKey.append_range(from.labelKey);
  std::ranges::stable_sort(frame.labelKey, {}, &Label::id);
  frame.labelKey.erase(std::ranges::unique(frame.labelKey, {}, &Label::id).begin(), frame.labelKey.end());
  frame.counts.coarsening = std::max(frame.counts.coarsening, from.counts.coarsening);
  frame.ground.coarsening = std::max(frame.ground.coarsening, from.ground.coarsening);
  frame.exposure = from.exposure;
}

}  // namespace

void assemble(Frame& frame, const Outputs& outputs, const std::function<Frame(const Facet&)>& draw) {
  const View& view = frame.view;
  const Projector projector(view);
  const double finestPx = kFineness * projector.pixelsPerRad({0, 0, 1});
  const double pixelsAcross = kFineness * std::max(view.width, view.height);
  const bool fits = std::min(2 * kWidestSlope * finestPx, 1.3 * pixelsAcross) < kLargestFacetPx;
  const double cellsPerSlope = fits ? 1e-3 : finestPx / kFacetPx;
  const auto visit = [&](glm::uvec2 first, glm::uvec2 last, const auto& use) {
    for (std::uint32_t y = first.y; y <= last.y; ++y) {
      for (std::uint32_t x = first.x; x <= last.x; ++x) {
        if (const auto ray = projector.rayThrough({x, y})) use(glm::uvec2(x, y), *ray, cellOf(*ray, cellsPerSlope));
      }
    }
  };
  std::map<std::array<int, 3>, Cell> cells;
  visit({0, 0}, {view.width - 1, view.height - 1}, [&](glm::uvec2 pixel, const glm::dvec3& ray, const glm::ivec3& key) {
    const auto [entry, isNew] = cells.try_emplace({key.x, key.y, key.z});
    Cell& cell = entry->second;
    if (isNew) cell.facet = facetOf(key, cellsPerSlope, projector);
    const glm::dvec3 own = ray * cell.facet.cameraFromFacet;
    cell = {key, cell.facet, glm::max(cell.reach, glm::abs(glm::dvec2(own)) / own.z), glm::min(cell.first, pixel),
            glm::max(cell.last, pixel)};
  });

  const std::size_t count = std::size_t{view.width} * view.height;
  frame.picture.assign(outputs.picture ? 4 * count : 0, 0);
  frame.radiance.assign(outputs.radiance ? 3 * count : 0, 0);
  frame.depthM.assign(outputs.depth ? count : 0, INFINITY);
  frame.normals.assign(outputs.normals ? 3 * count : 0, 0);
  frame.labels.assign(outputs.labels ? count : 0, 0);
  frame.flowPx.assign(outputs.flow ? 2 * count : 0, NAN);
  for (Cell& cell : cells | std::views::values) {
    Facet& facet = cell.facet;
    facet.focalPx = std::min(facet.focalPx, kLargestFacetPx / 2 / std::max(cell.reach.x, cell.reach.y));
    facet.sizePx = 2.0 * glm::ceil(cell.reach * facet.focalPx + kMarginPx);
    facet.isPart = cells.size() > 1;
    const Frame from = draw(facet);
    addFacts(from, frame);
    visit(cell.first, cell.last, [&](glm::uvec2 pixel, const glm::dvec3& ray, const glm::ivec3& its) {
      if (its == cell.key) fillPixel(facet, from, projector, pixel, ray, frame);
    });
  }
}

}  // namespace farside
