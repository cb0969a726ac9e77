#include "render/shadow_clipmap.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "render/fingerprint.h"
#include "render/heavens_layout.h"
#include "render/shaders.h"

namespace farside {
namespace {

constexpr double kFinestWidthM = 16;
/// In a level's widths: how far ahead of the eye its middle is, and the steps that it moves in.
constexpr double kAhead = 0.35;
constexpr double kStep = 1.0 / 16;
/// A level takes casters from this many texels away, where their penumbra fills its filter, and leaves the rest to the
/// next. The last takes them from further.
constexpr double kReach = 1536;
constexpr double kLastReach = 16 * kReach;
/// A texel is then one or two pixels wide.
constexpr double kTexelsPerFocalPx = 1.2;
constexpr std::uint32_t kLeastSide = 8 * wgsl::SHADOW_PAGE;
/// The viewer's shadows follow the light in steps of a fortieth of its radius.
constexpr double kLightStepRad = 1e-4;

std::uint64_t castersOf(const FrameDescription& frame, const DrawList& list) {
  const SeenBody& body = frame.heavens->bodies[0];
  std::uint64_t hash = hashCombine(list.contents, body.id);
  const glm::dmat4 bodyFromRender = body.bodyFromCamera * inverseRigid(frame.renderFromCamera);
  for (const PlacedModel& model : frame.models) {
    // A point off all of its axes shows a turn as well as a move.
    hash = fingerprint(
        hash, glm::round(100.0 * glm::dvec3(bodyFromRender * (model.renderFromModel * glm::dvec4(7, 11, 13, 1)))));
  }
  return hash;
}

}  // namespace

ShadowClipmap::ShadowClipmap(gpu::Device& device)
    : device_(device),
      marking_(device, {shaders::shadow_marks}),
      paging_(device, {shaders::shadow_pages}),
      culling_(device, {shaders::shadow_cull}),
      drawnBuffer_(device.createBuffer("drawn shadow pages", std::uint64_t{4} * wgsl::SHADOW_MASK_WORDS)) {}

void ShadowClipmap::prepare(Executor& executor) const {
  for (const gpu::Pipeline* pipeline : {&marking_, &paging_, &culling_}) pipeline->prepare(executor);
}

void ShadowClipmap::begin(PassContext& pass, const FrameDescription& frame, bool isWanted, bool usesHistory) {
  if (!isWanted) return;
  const SeenBody& body = frame.heavens->bodies[0];
  const KeyLight key = keyLightOf(body);
  if (!key.isUp) return;
  wgsl::Camera& camera = pass.camera;
  const auto pages = static_cast<std::uint32_t>(
      std::min<double>(frame.lens.focalPx * kTexelsPerFocalPx / wgsl::SHADOW_PAGE + 1, wgsl::SHADOW_ROWS));
  camera.shadowSide = std::max(pages * wgsl::SHADOW_PAGE, kLeastSide);
  const std::uint64_t sizeBytes = std::uint64_t{4} * camera.shadowSide * camera.shadowSide * wgsl::MAX_SHADOW_LEVELS;
  if (depthsBuffer_.sizeBytes < sizeBytes) depthsBuffer_ = device_.createBuffer("shadow maps", sizeBytes);

  const glm::dvec3 eyeM(body.bodyFromCamera[3]);
  std::uint64_t casters = hashCombine(castersOf(frame, pass.list), camera.shadowSide);
  if (!usesHistory) casters = fingerprint(casters, body.bodyFromCamera);
  const bool hasTurned = glm::distance(key.towards, toLight_) > (usesHistory ? kLightStepRad : 0);
  if (hasTurned) toLight_ = key.towards;
  changedLevels_ = std::exchange(casters_, casters) != casters || hasTurned ? ~0U : 0;

  const glm::dvec3 across = glm::normalize(glm::cross(glm::dvec3(0.01, 0.02, 1), toLight_));
  const glm::dmat3 axes(across, glm::cross(across, toLight_), -toLight_);
  camera.lightFromView = padded(glm::transpose(axes) * glm::dmat3(body.bodyFromCamera));
  const double clearanceM =
      frame.heavens->ground ? frame.heavens->ground->clearanceM : bodyOf(body.id).ellipsoid.radialHeightM(eyeM);
  // A model may stand far above the ground. Levels that nothing reads cost next to nothing.
  const double nearestM = clearanceM / (frame.models.empty() ? 2 : 64);
  double widthM = std::exp2(std::floor(std::log2(std::max(nearestM, kFinestWidthM))));
  for (bool isLast = false; !isLast; widthM *= 2) {
    const std::uint32_t level = camera.shadowLevelCount++;
    isLast = camera.shadowLevelCount == wgsl::MAX_SHADOW_LEVELS || widthM > 3 * glm::length(eyeM);
    // Steps are whole texels from a point nearby that stays put, so edges do not crawl as the eye moves.
    const glm::dvec3 anchorM = glm::round(eyeM / (8 * widthM)) * (8 * widthM);
    const glm::dvec3 middleM = (eyeM - anchorM + glm::dvec3(body.bodyFromCamera[2]) * (kAhead * widthM)) * axes;
    const glm::dvec3 faceM = (glm::round(middleM / (kStep * widthM)) * kStep -
                              glm::dvec3(0, 0, (isLast ? kLastReach : kReach) / camera.shadowSide)) *
                             widthM;
    camera.shadowLevels[level] = glm::dvec4(faceM - (eyeM - anchorM) * axes, camera.shadowSide / widthM);
    // The next level leaves out what this one holds, so it changes too.
    const glm::dvec4 placeM(anchorM + axes * faceM, widthM);
    if (std::exchange(placesM_[level], placeM) != placeM) changedLevels_ |= 3U << level;
  }
  std::fill(placesM_.begin() + camera.shadowLevelCount, placesM_.end(), glm::dvec4(0));
  depths_ = pass.graph.import(depthsBuffer_);
  drawn_ = pass.graph.import(drawnBuffer_);
  masks_ = pass.graph.zeros("shadow pages", std::uint64_t{4} * wgsl::SHADOW_MASKS * wgsl::SHADOW_MASK_WORDS);
}

void ShadowClipmap::declare(PassContext& pass, Visibility& visibility, const Layer& layer) {
  const std::uint32_t levels = pass.camera.shadowLevelCount;
  if (levels == 0) return;
  gpu::FrameGraph& graph = pass.graph;
  const std::uint32_t side = pass.camera.shadowSide;
  graph.dispatch("shadow pages", marking_, {{{"depths", layer.depths}, {"shadowMasks", masks_}}, pass.shared},
                 gpu::gridOver(pass.camera.sizePx.x, pass.camera.sizePx.y, 16));
  gpu::Resource list =
      graph.buffer("shadow casters",
                   std::min(std::uint64_t{4} * pass.list.clusterEnd * wgsl::MAX_SHADOW_LEVELS, gpu::kMaxBindingBytes));
  graph.dispatch("shadow pages", paging_,
                 {{{"changedLevels", graph.upload(bytesOf(std::exchange(changedLevels_, 0U)))},
                   {"drawn", drawn_},
                   {"list", list},
                   {"shadowDepths", depths_},
                   {"shadowMasks", masks_}},
                  pass.shared},
                 gpu::Grid{side / wgsl::SHADOW_PAGE, levels * side / wgsl::SHADOW_PAGE});
  graph.dispatch("shadow cull", culling_,
                 {{{"owners", visibility.owners()}, {"list", list}, {"shadowMasks", masks_}}, pass.shared},
                 pass.overClusters());
  pass.share("owners", visibility.owners());

  wgsl::Camera light = pass.camera;
  light.sizePx = {side, side};
  light.centrePx = glm::vec2(0.5F * static_cast<float>(side - 1));
  light.focalPx = light.nearM = 1;
  light.stridePx = side;
  light.drawsShadows = 1;
  Layer maps{depths_, graph.buffer("no ids", 4)};
  pass.share("camera", graph.upload(bytesOf(light)));
  visibility.rasteriser().draw(pass, {.list = list, .isShadow = true}, maps);
  pass.share("camera", graph.upload(bytesOf(pass.camera)));
  depths_ = maps.depths;
  pass.share("shadowDepths", depths_);
  pass.share("shadowMasks", masks_);
}

}  // namespace farside
