#pragma once

#include <span>

#include "cosmos/body.h"
#include "ground/sculpt_queue.h"

namespace farside {

/// Two of a cover's shares, as cover.wgsl packs them.
inline float moistureOf(glm::uvec2 cover) { return static_cast<float>(cover.y & 255) / 255; }
inline float roughnessOf(glm::uvec2 cover) {
  const float root = static_cast<float>(cover.y >> 16 & 255) / 255;
  return root * root * wgsl::ROUGHEST;
}

/// Stakes that lie near each other, and the size of cell that their answers must suit.
struct StakeGroup {
  std::uint32_t count = 0;
  double cellM = 0;
};

/// One body's invented ground, as a pure function of the place and the size of a cell. Safe from any thread. What waits
/// for the device must not run on the thread that has it.
class Geology {
 public:
  Geology(BodyId body, std::shared_ptr<SculptQueue> queue);

  BodyId body() const { return body_; }
  const wgsl::Recipe& recipe() const { return *recipe_; }
  /// Where no data holds anything.
  wgsl::Stake stakeAt(const glm::dvec3& direction) const;

  /// These two wait. The first call finds the landmarks, rivers and lakes.
  std::span<const wgsl::Landmark> landmarks() const;
  std::vector<wgsl::Sculpted> sculpt(std::vector<wgsl::Stake> stakes, std::span<const StakeGroup> groups,
                                     bool wantsLook = false) const;

 private:
  std::vector<wgsl::Sculpted> sculptWith(std::span<const wgsl::Landmark> landmarks, std::vector<wgsl::Stake> stakes,
                                         std::span<const StakeGroup> groups, bool wantsLook) const;

  BodyId body_;
  Datum datum_;
  std::shared_ptr<const wgsl::Recipe> recipe_;
  std::shared_ptr<SculptQueue> queue_;
  mutable std::once_flag found_;
  mutable std::vector<wgsl::Landmark> landmarks_;
};

}  // namespace farside
