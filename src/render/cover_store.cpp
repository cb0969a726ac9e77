#include "render/cover_store.h"

#include <array>
#include <bit>

#include "render/ground_layout.wgsl.h"

namespace farside {
namespace {

constexpr std::uint32_t kSide = wgsl::COVER_SIDE;
static_assert(kSide == kPatchCells + 1 && 2 * kSide * wgsl::COVERS_IN_ROW <= gpu::kMaxTextureSize);

}  // namespace

CoverStore::CoverStore(gpu::Device& device) : device_(device), texture_(device.createTexture("no covers", {})) {}

void CoverStore::write(PatchSlot slot) {
  if (kept_[slot].empty()) return;
  std::array<std::array<std::uint32_t, std::size_t{2} * kSide>, kSide> rows;
  for (std::uint32_t y = 0; y < kSide; ++y) {
    for (std::uint32_t x = 0; x < kSide; ++x) {
      const glm::uvec2 cover = kept_[slot][(y + 1) * kPatchSide + x + 1];
      rows[y][x] = cover.x;
      rows[y][kSide + x] = cover.y;
    }
  }
  device_.write(texture_,
                {slot % wgsl::COVERS_IN_ROW * 2 * kSide, slot / wgsl::COVERS_IN_ROW * kSide, 0, 2 * kSide, kSide},
                bytesOf(rows));
}

void CoverStore::set(PatchSlot slot, std::span<const glm::uvec2> covers) {
  if (slot >= kept_.size()) kept_.resize(slot + 1);
  kept_[slot] = covers;
  const std::uint32_t height = (slot / wgsl::COVERS_IN_ROW + 1) * kSide;
  if (covers.empty() || height <= texture_.shape.height) return write(slot);
  // Its sides are powers of two, so that coordinates are exact.
  texture_ = device_.createTexture("the ground's cover",
                                   {gpu::Format::Rgba8, gpu::kMaxTextureSize, std::bit_ceil(std::max(height, 1024U))});
  for (PatchSlot each = 0; each < kept_.size(); ++each) write(each);
}

}  // namespace farside
