#include "tiles/plan_shape.h"

#include <algorithm>
#include <bit>
#include <numeric>

#include "core/hash.h"

namespace farside {
namespace {

/// Nothing further from the plan's centre, or higher, is on a body.
constexpr double kFurthestM = 1e9;

/// A part rests on another whose top comes this near to its foot.
constexpr float kRestingM = 2;

/// Points that belong together, as a forest whose roots stand for them.
class Groups {
 public:
  explicit Groups(std::size_t count) : parents_(count) { std::ranges::iota(parents_, 0); }

  std::uint32_t rootOf(std::uint32_t point) {
    while (parents_[point] != point) point = parents_[point] = parents_[parents_[point]];
    return point;
  }
  void join(std::uint32_t a, std::uint32_t b) { parents_[rootOf(b)] = rootOf(a); }

 private:
  std::vector<std::uint32_t> parents_;
};

struct Part {
  glm::vec3 lowM{INFINITY};
  glm::vec3 highM{-INFINITY};
};

}  // namespace

PlanShape::PlanShape(const Model& model, const glm::dmat4& bodyFromModel, const Plan& plan) {
  for (const Mesh& mesh : model.meshes) {
    for (const MeshInstance& instance : mesh.instances) {
      const glm::dmat4 bodyFromMesh = bodyFromModel * instance.modelFromMesh;
      for (const Primitive& primitive : mesh.primitives) {
        const auto first = static_cast<std::uint32_t>(pointsM_.size());
        for (std::size_t i = 0; i < primitive.positionsM.size(); ++i) {
          const glm::dvec3 pointM = plan.fromBody(transformPoint(bodyFromMesh, primitive.positionsM[i]));
          if (!(glm::length(pointM) < kFurthestM)) break;
          const bool isOwn = instance.featureId == kNoFeature && !primitive.featureIds.empty();
          const std::uint32_t feature = isOwn ? primitive.featureIds[i] : instance.featureId;
          pointsM_.emplace_back(pointM);
          features_.push_back(feature);
        }
        if (pointsM_.size() < first + primitive.positionsM.size()) continue;
        const std::vector<std::uint32_t>& indices = primitive.indices;
        for (std::size_t i = 0; i < indices.size(); i += 3) {
          triangles_.push_back(glm::uvec3(indices[i], indices[i + 1], indices[i + 2]) + first);
        }
      }
    }
  }
  measure();
}

void PlanShape::measure() {
  Bounds2 diagonalM;
  for (const glm::vec3& pointM : pointsM_) {
    boundsM_.add(pointM);
    diagonalM.add({pointM.x + pointM.y, pointM.y - pointM.x});
    lowM_ = std::min<double>(lowM_, pointM.z);
    highM_ = std::max<double>(highM_, pointM.z);
  }
  const auto& [low, high] = boundsM_;
  const glm::dvec4 cutsM(diagonalM.low.x - low.x - low.y, high.x + high.y - diagonalM.high.x,
                         diagonalM.low.y - low.y + high.x, high.y - low.x - diagonalM.high.y);
  hullAreaM2_ = boundsM_.size().x * boundsM_.size().y - glm::dot(cutsM, cutsM) / 2;
  for (const glm::uvec3& corners : triangles_) {
    const glm::vec3 a = pointsM_[corners.x];
    const glm::vec3 b = pointsM_[corners.y];
    const glm::vec3 c = pointsM_[corners.z];
    const glm::dvec3 areaM2 = glm::cross(b - a, c - a) / 2.0F;
    const double sizeM2 = glm::length(areaM2);
    areaM2_ += sizeM2;
    sheetAreaM2_ += areaM2.z;
    if (std::abs(areaM2.z) < 0.05 * sizeM2) wallAreaM2_ += sizeM2;
    if (std::abs(areaM2.z) > 0.5 * sizeM2) lowestLevelM_ = std::min<double>({lowestLevelM_, a.z, b.z, c.z});
  }
}

bool PlanShape::isGround() const {
  if (pointsM_.empty()) return false;
  const double widthM = glm::length(boundsM_.size());
  if (triangles_.empty()) return highM_ - lowM_ < 0.6 * widthM;
  // Roofs with no floors are sheets too, but their walls go further down than a tile's skirts do.
  if (lowestLevelM_ - lowM_ > 0.03 * widthM) return false;
  // Roads fill little of their hull, but are all sheet.
  return std::abs(sheetAreaM2_) > std::min(0.6 * hullAreaM2_, 0.8 * areaM2_);
}

bool PlanShape::hasWalls() const { return wallAreaM2_ > 0.2 * areaM2_; }

std::vector<glm::dvec3> PlanShape::feetM() const {
  // Flat faces share no vertices, so those of no feature are joined by their place.
  Groups groups(pointsM_.size());
  std::vector<std::pair<std::uint64_t, std::uint32_t>> keyed(pointsM_.size());
  for (std::uint32_t i = 0; i < pointsM_.size(); ++i) {
    const auto bits = std::bit_cast<std::array<std::uint32_t, 3>>(pointsM_[i]);
    keyed[i] = {
        features_[i] != kNoFeature ? features_[i] : hashCombine(std::uint64_t{bits[0]} << 32 | bits[1], bits[2]), i};
    if (i > 0 && keyed[i].first == keyed[i - 1].first) groups.join(i - 1, i);
  }
  keyed.erase(std::ranges::unique(keyed, {}, [](const auto& each) { return each.first; }).begin(), keyed.end());
  std::ranges::sort(keyed);
  for (std::size_t i = 1; i < keyed.size(); ++i) {
    if (keyed[i].first == keyed[i - 1].first) groups.join(keyed[i - 1].second, keyed[i].second);
  }
  for (const glm::uvec3& corners : triangles_) {
    groups.join(corners.x, corners.y);
    groups.join(corners.x, corners.z);
  }

  std::vector<Part> parts(pointsM_.size());
  for (std::uint32_t i = 0; i < pointsM_.size(); ++i) {
    Part& part = parts[groups.rootOf(i)];
    part = {glm::min(part.lowM, pointsM_[i]), glm::max(part.highM, pointsM_[i])};
  }
  std::erase_if(parts, [](const Part& part) { return part.highM.z - part.lowM.z < kRestingM; });
  const auto middleOf = [](const Part& part) { return glm::vec2(part.lowM + part.highM) / 2.0F; };
  const auto eastOf = [&](const Part& part) { return middleOf(part).x; };
  std::ranges::sort(parts, {}, eastOf);
  std::vector<bool> isCarried(parts.size());
  for (const Part& below : parts) {
    for (auto part = std::ranges::lower_bound(parts, below.lowM.x, {}, eastOf);
         part != parts.end() && eastOf(*part) <= below.highM.x; ++part) {
      const float northM = middleOf(*part).y;
      if (northM < below.lowM.y || northM > below.highM.y) continue;
      const float footM = part->lowM.z;
      if (footM > below.lowM.z + kRestingM && footM < below.highM.z + kRestingM) isCarried[part - parts.begin()] = true;
    }
  }
  std::vector<glm::dvec3> feetM;
  for (std::size_t i = 0; i < parts.size(); ++i) {
    if (!isCarried[i]) feetM.emplace_back(middleOf(parts[i]), parts[i].lowM.z);
  }
  return feetM;
}

void PlanShape::lower(PlanGrid& heightsM) const {
  for (const glm::vec3& pointM : pointsM_) {
    float& heightM = heightsM[heightsM.cellAt(pointM)];
    heightM = std::min(heightM, pointM.z);
  }
  for (const glm::uvec3& corners : triangles_) {
    const glm::dmat3 cornersM(pointsM_[corners.x], pointsM_[corners.y], pointsM_[corners.z]);
    const glm::dvec3 lowM = glm::min(cornersM[0], glm::min(cornersM[1], cornersM[2]));
    const glm::ivec2 first = heightsM.cellAt(lowM);
    const glm::ivec2 last = heightsM.cellAt(glm::max(cornersM[0], glm::max(cornersM[1], cornersM[2])));
    if (first == last) continue;
    const glm::dvec3 normal = glm::cross(cornersM[1] - cornersM[0], cornersM[2] - cornersM[0]);
    const auto swingOver = [&](const glm::dvec2& gradient) {
      return (std::abs(gradient.x) + std::abs(gradient.y)) * heightsM.cellM / 2;
    };
    heightsM.forCells(first, last, [&](const glm::ivec2& cell) {
      const glm::dvec2 middleM = heightsM.cornerM + (glm::dvec2(cell) + 0.5) * heightsM.cellM;
      for (int edge = 0; edge < 3; ++edge) {
        const glm::dvec2 along = (cornersM[(edge + 1) % 3] - cornersM[edge]) * (normal.z < 0 ? -1.0 : 1.0);
        if (cross(along, middleM - glm::dvec2(cornersM[edge])) < -swingOver(along)) return;
      }
      double heightM = lowM.z;
      if (normal.z != 0) {
        const glm::dvec2 slope = -glm::dvec2(normal) / normal.z;
        heightM =
            std::max(heightM, cornersM[0].z + glm::dot(slope, middleM - glm::dvec2(cornersM[0])) - swingOver(slope));
      }
      heightsM[cell] = std::min(heightsM[cell], static_cast<float>(heightM));
    });
  }
}

}  // namespace farside
