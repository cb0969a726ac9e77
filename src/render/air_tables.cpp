#include "render/air_tables.h"

#include <algorithm>
#include <bit>
#include <cmath>

#include "render/shaders.h"

namespace farside {
namespace {

static_assert(wgsl::MAX_AIRS * wgsl::COLUMNS_ROWS <= wgsl::COLUMNS_HEIGHT &&
              wgsl::MAX_AIRS * wgsl::DIFFUSE_ROWS <= wgsl::DIFFUSE_HEIGHT);

/// Under this optical depth, little light is scattered more than twice.
constexpr double kThinAir = 0.12;
constexpr double kMostOrders = 14;

}  // namespace

AirTables::AirTables(gpu::Device& device)
    : device_(device),
      columning_(device, {shaders::air_columns}),
      diffusing_(device, {shaders::air_diffuse}),
      viewing_(device, {shaders::sky_table}) {}

void AirTables::prepare(Executor& executor) const {
  for (const gpu::Pipeline* pipeline : {&columning_, &diffusing_, &viewing_}) pipeline->prepare(executor);
}

void AirTables::forget() {
  airs_ = {};
  views_ = {};
}

void AirTables::declareSlot(PassContext& pass, std::uint32_t body, const Air& air, gpu::Resource& columns,
                            gpu::Resource& diffuse) {
  gpu::FrameGraph& graph = pass.graph;
  const glm::dvec3 scattering = air.molecules + air.aerosol * air.aerosolAlbedo;
  const double depth = std::max({scattering.r, scattering.g, scattering.b});
  const auto orders = static_cast<std::uint32_t>(depth < kThinAir ? 1 : std::min(2.5 + 4 * depth, kMostOrders));
  graph.dispatch("sky", columning_,
                 {{{"job", graph.upload(bytesOf(wgsl::AirJob{body}))}, {"made", columns}}, pass.shared},
                 gpu::gridOver(wgsl::COLUMNS_WIDTH, wgsl::COLUMNS_ROWS, 8));
  gpu::Resource before = columns;
  for (std::uint32_t order = 0; order < orders; ++order) {
    const bool isLast = order + 1 == orders;
    gpu::Resource scratch = graph.texture("an order of scattering", diffuse_.shape);
    const wgsl::AirJob job{body, order, isLast && orders > 1 ? 128U : 32U};
    graph.dispatch("sky", diffusing_,
                   {{{"job", graph.upload(bytesOf(job))},
                     {"columnsTable", columns},
                     {"diffuseTable", before},
                     {"made", isLast ? diffuse : scratch}},
                    pass.shared},
                   gpu::Grid{wgsl::DIFFUSE_WIDTH, wgsl::DIFFUSE_ROWS});
    before = scratch;
  }
}

void AirTables::declare(PassContext& pass, const HeavensLayout& layout, std::uint32_t lights) {
  if (layout.heavens.airs == 0) return;
  if (!sky_.handle) {
    constexpr gpu::Format kHalves = gpu::Format::Rgba16Float;
    columns_ = device_.createTexture("air columns", {kHalves, wgsl::COLUMNS_WIDTH, wgsl::COLUMNS_HEIGHT});
    diffuse_ = device_.createTexture("diffuse light",
                                     {kHalves, wgsl::DIFFUSE_BLOCKS * wgsl::DIFFUSE_WIDTH, wgsl::DIFFUSE_HEIGHT});
    sky_ = device_.createTexture("sky table", {kHalves, 3 * wgsl::SKY_BLOCK, 2 * wgsl::SKY_BLOCK, 0, wgsl::SKY_DEPTH});
  }
  gpu::FrameGraph& graph = pass.graph;
  gpu::Resource columns = graph.import(columns_);
  gpu::Resource diffuse = graph.import(diffuse_);
  jobs_.clear();
  for (std::uint32_t rest = layout.heavens.airs; rest != 0; rest &= rest - 1) {
    const auto index = static_cast<std::uint32_t>(std::countr_zero(rest));
    const wgsl::Body& body = layout.bodies[index];
    const std::uint32_t slot = body.air.slot;
    if (airs_[slot] != layout.airs[slot]) {
      declareSlot(pass, index, airs_[slot] = layout.airs[slot], columns, diffuse);
      std::ranges::replace_if(
          views_, [&](const glm::vec3& view) { return view.x == static_cast<float>(slot); }, glm::vec3(0));
    }
    const glm::dvec3 up = glm::normalize(glm::dvec3(body.eyeInSphere) + 1e-30);
    for (std::uint32_t light = 0; light < (index == 0 ? lights : 1); ++light) {
      const glm::dvec3 toLight = glm::normalize(glm::dvec3((light == 0 ? body.toSun : body.toShine) / body.axes));
      const wgsl::SkyJob job{index, index == 0 ? light * wgsl::SKY_SLICES : 2 * wgsl::SKY_SLICES + slot,
                             body.skyHeightM, static_cast<float>(glm::dot(up, toLight))};
      const glm::vec3 view(slot, job.eyeHeightM, job.cosZenith);
      if (std::exchange(views_[job.firstSlice], view) != view) jobs_.push_back(job);
    }
  }
  pass.share("columnsTable", columns);
  pass.share("diffuseTable", diffuse);
  gpu::Resource sky = graph.import(sky_);
  if (!jobs_.empty()) {
    graph.dispatch("sky", viewing_, {{{"jobs", graph.upload(asBytes(jobs_))}, {"made", sky}}, pass.shared},
                   gpu::Grid{wgsl::SKY_BLOCK / 8, static_cast<std::uint32_t>(jobs_.size()) * 2 * wgsl::SKY_BLOCK / 4});
  }
  pass.share("skyTable", sky);
}

}  // namespace farside
