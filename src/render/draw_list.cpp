#include "render/draw_list.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "formats/packed_layout.wgsl.h"
#include "render/fingerprint.h"

namespace farside {
namespace {

// Each cluster has a 16-byte owner, and they must all fit one binding.
constexpr std::uint64_t kMaxClusters = gpu::kMaxBindingBytes / 16 - 1;
constexpr std::uint64_t kMaxDraws = gpu::kMaxBindingBytes / sizeof(wgsl::Draw);

}  // namespace

void DrawList::begin() {
  draws.clear();
  models.clear();
  asksPixels = hasBlending = hasDetailMaps = false;
  clusterEnd = groundEnd = 1;
  contents = 0;
  ++frameNumber;
}

void DrawList::addModels(const FrameDescription& frame, ModelStore& store, float pointLimitPx) {
  const glm::dmat4 viewFromRender = inverseRigid(frame.renderFromCamera);
  std::uint64_t next = clusterEnd;
  for (std::uint32_t index = 0; index < frame.models.size(); ++index) {
    const PlacedModel& placed = frame.models[index];
    StoredModel& model = store[placed.content];
    const bool hasHistory = model.drawnInFrame + 1 == frameNumber;
    const std::uint32_t shift = model.firstCluster - static_cast<std::uint32_t>(next);
    model.firstCluster = static_cast<std::uint32_t>(next);
    model.drawnInFrame = frameNumber;
    contents = fingerprint(contents, model.serial, placed.ditherFrom, placed.ditherTo);
    hasBlending |= model.packed.hasBlending;
    hasDetailMaps |= model.packed.hasDetailMaps;
    asksPixels |= model.packed.hasMasks || model.packed.hasBlending || placed.ditherFrom > 0 || placed.ditherTo < 1;

    const glm::dmat4 viewFromModel = viewFromRender * placed.renderFromModel;
    for (const PackedPart& part : model.packed.parts) {
      const glm::mat4 rows(glm::transpose(viewFromModel * part.modelFromPart));
      const auto first = static_cast<std::uint32_t>(next);
      draws.push_back({rows[0], rows[1], rows[2], first, part.clusterCount, hasHistory ? first + shift : 0,
                       model.address, part.clusterAddress, part.instanceAddress, placed.ditherFrom, placed.ditherTo,
                       placed.pointSpacingM, pointLimitPx});
      models.emplace_back(index);
      next += std::uint64_t{part.clusterCount} * part.instanceCount;
    }
  }
  if (next > kMaxClusters || draws.size() > kMaxDraws) {
    throw Error("", fmt::format("the view holds more than {} meshes or {} clusters of {} triangles; raise tiles.error",
                                kMaxDraws, kMaxClusters, wgsl::CLUSTER_SIZE));
  }
  clusterEnd = static_cast<std::uint32_t>(next);
}

void PassContext::share(std::string_view name, gpu::Resource resource) {
  const auto found = std::ranges::find(shared, name, &gpu::Binding::name);
  (found != shared.end() ? *found : shared.emplace_back()) = gpu::Binding(name, std::as_const(resource));
}

}  // namespace farside
