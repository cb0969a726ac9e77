#include "ground/geology.h"

#include <algorithm>

#include "ground/drainage.h"
#include "ground/landmarks.h"
#include "ground/recipe.h"

namespace farside {
namespace {

/// A landmark that is left out must be one that the shader would add nothing for, or neighbours would not meet.
void addNear(std::span<const wgsl::Landmark> landmarks, const wgsl::Recipe& recipe, std::span<const wgsl::Stake> stakes,
             double cellM, std::vector<wgsl::Landmark>& near) {
  glm::ivec3 low(stakes[0].x, stakes[0].y, stakes[0].z);
  glm::ivec3 high = low;
  for (const wgsl::Stake& stake : stakes) {
    low = glm::min(low, glm::ivec3(stake.x, stake.y, stake.z));
    high = glm::max(high, glm::ivec3(stake.x, stake.y, stake.z));
  }
  for (const wgsl::Landmark& it : landmarks) {
    const double sizeM = it.kind < wgsl::RIVER ? 2 * it.radiiM.x : 4 * recipe.valleyM;
    if (sizeM < wgsl::LEAST_CELLS * cellM) continue;
    const glm::vec3 outside = glm::vec3(it.centre) - glm::vec3(glm::clamp(it.centre, low, high));
    const float reach = 1.001F * it.reachM / recipe.unitM + 256;
    if (glm::dot(outside, outside) < reach * reach) near.push_back(it);
  }
}

}  // namespace

Geology::Geology(BodyId body, std::shared_ptr<SculptQueue> queue)
    : body_(body),
      datum_(datumOf(body)),
      recipe_(std::make_shared<wgsl::Recipe>(recipeOf(body))),
      queue_(std::move(queue)) {}

wgsl::Stake Geology::stakeAt(const glm::dvec3& direction) const {
  const glm::ivec3 place = placeOf(datum_, direction);
  return {place.x, place.y, place.z, static_cast<float>(8 * datum_.ellipsoid.radiiM.x), recipe_->roughness};
}

std::span<const wgsl::Landmark> Geology::landmarks() const {
  std::call_once(found_, [&] {
    landmarks_ = landmarksOf(body_, *recipe_);
    if (recipe_->valleyM == 0) return;
    const DrainageGrid grid(datum_);
    std::vector<wgsl::Stake> stakes;
    stakes.reserve(grid.directions.size());
    for (const glm::dvec3& direction : grid.directions) stakes.push_back(stakeAt(direction));
    const StakeGroup all{static_cast<std::uint32_t>(stakes.size()), grid.spacingM / 2};
    const std::vector<wgsl::Sculpted> nodes = sculptWith(landmarks_, stakes, {&all, 1}, false);
    landmarks_.append_range(watersOf(grid, nodes, *recipe_));
  });
  return landmarks_;
}

std::vector<wgsl::Sculpted> Geology::sculpt(std::vector<wgsl::Stake> stakes, std::span<const StakeGroup> groups,
                                            bool wantsLook) const {
  return sculptWith(landmarks(), std::move(stakes), groups, wantsLook);
}

std::vector<wgsl::Sculpted> Geology::sculptWith(std::span<const wgsl::Landmark> landmarks,
                                                std::vector<wgsl::Stake> stakes, std::span<const StakeGroup> groups,
                                                bool wantsLook) const {
  Commission commission{recipe_, std::move(stakes)};
  std::uint32_t firstStake = 0;
  for (const auto& [count, cellM] : groups) {
    const auto first = static_cast<std::uint32_t>(commission.landmarks.size());
    addNear(landmarks, *recipe_, std::span(commission.stakes).subspan(firstStake, count), cellM, commission.landmarks);
    commission.jobs.push_back({firstStake, count, first,
                               static_cast<std::uint32_t>(commission.landmarks.size()) - first,
                               static_cast<float>(cellM), wantsLook ? 1U : 0U});
    firstStake += count;
  }
  return queue_->ask(std::move(commission));
}

}  // namespace farside
