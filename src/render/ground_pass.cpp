#include "render/ground_pass.h"

#include <bit>

#include "core/hash.h"
#include "formats/packed_layout.wgsl.h"
#include "ground/invention.h"
#include "render/ground_uniforms.h"
#include "render/rock_shapes.h"
#include "render/shaders.h"

namespace farside {
namespace {

static_assert(wgsl::PATCH_CELLS == kPatchCells && wgsl::PATCH_SIDE == kPatchSide && wgsl::PATCH_TEXELS == kPatchTexels);

constexpr std::uint32_t kPatchSamples = kPatchSide * kPatchSide;
constexpr std::uint64_t kPatchBytes = kPatchSamples * sizeof(GroundSample);
constexpr std::uint32_t kRockCells = wgsl::ROCK_SLOTS * wgsl::INSTANCE_CELLS;
static_assert(kLineLength >= wgsl::ROCK_LEVELS);

/// Two for each cell of a block, as packed_layout.wgsl has them.
std::vector<std::uint32_t> blockTriangles() {
  constexpr std::uint32_t kRow = wgsl::BLOCK_CELLS + 1;
  std::vector<std::uint32_t> words;
  for (std::uint32_t cell = 0; cell < wgsl::BLOCK_CELLS * wgsl::BLOCK_CELLS; ++cell) {
    const std::uint32_t first = cell / wgsl::BLOCK_CELLS * kRow + cell % wgsl::BLOCK_CELLS;
    const std::uint32_t last = first + kRow + 1;
    words.insert(words.end(), {first | (first + 1) << 10 | last << 20, first | last << 10 | (last - 1) << 20});
  }
  words.resize(4 * wgsl::ROW_CELLS);
  return words;
}

std::uint32_t sampleIndex(PatchSlot slot, glm::uvec2 vertex) {
  return slot * kPatchSamples + (vertex.y + 1) * kPatchSide + vertex.x + 1;
}

}  // namespace

GroundPass::GroundPass(gpu::Device& device, ModelStore& store)
    : device_(device),
      store_(store),
      making_(device, {shaders::patches}),
      shading_(device, {shaders::ground}),
      seating_(device, {shaders::rocks}),
      covers_(device) {}

void GroundPass::prepare(Executor& executor) const {
  shading_.prepare(executor);
  making_.prepare(executor);
}

void GroundPass::writeSamples(PatchSlot slot) {
  if (stored_[slot].patch != nullptr)
    device_.write(samples_, slot * kPatchBytes, asBytes(stored_[slot].patch->samples));
}

void GroundPass::add(const PatchArrival& arrival) {
  if (arrival.slot >= stored_.size()) {
    stored_.resize(std::min<std::size_t>(std::bit_ceil(arrival.slot + 512), gpu::kMaxBindingBytes / kPatchBytes));
    samples_ = device_.createBuffer("the ground's heights", stored_.size() * kPatchBytes);
    for (PatchSlot slot = 0; slot < stored_.size(); ++slot) writeSamples(slot);
  }
  Stored& stored = stored_.at(arrival.slot) = {arrival.patch};
  writeSamples(arrival.slot);
  covers_.set(arrival.slot, arrival.patch->covers);
  if (!rockShapes_ && !arrival.patch->covers.empty()) rockShapes_ = store_.place(rockShapes());
  for (std::size_t i = 0; i < stored.pictures.size(); ++i) {
    PackedModel& picture = arrival.patch->pictures[i];
    if (!picture.cells.empty()) stored.pictures[i] = store_.place(std::move(picture));
  }
}

void GroundPass::remove(PatchSlot slot) {
  for (std::optional<StoredModel>& picture : stored_[slot].pictures) {
    if (picture) store_.release(*picture);
  }
  stored_[slot] = {};
  covers_.set(slot, {});
}

void GroundPass::clear() {
  for (PatchSlot slot = 0; slot < stored_.size(); ++slot) remove(slot);
}

void GroundPass::makeRoom(std::size_t count) {
  const std::size_t rows = divideUp<std::size_t>(count, wgsl::ROW_CELLS);
  if (rows < rows_.count) return;
  gpu::Heap& cells = store_.cells();
  if (rows_.count > 0) cells.release(rows_);
  rows_ = cells.reserve(static_cast<std::uint32_t>(rows + rows / 2 + 256));
  cells.write(rows_.first, asBytes(blockTriangles()));
}

wgsl::GroundPatch GroundPass::layoutOf(const ChosenPatch& chosen, const SeenGround& seen) const {
  const PatchKey key = chosen.key;
  wgsl::GroundPatch patch{key.vertex(0, 0),
                          sampleIndex(chosen.slot, {0, 0}),
                          key.alongX() * key.cellSide(),
                          sampleIndex(chosen.parent, glm::uvec2(key.x, key.y) % 2U * (kPatchCells / 2U)),
                          key.alongY() * key.cellSide(),
                          chosen.coarser | chosen.finer << 16};
  patch.morphM = chosen.morphM;
  for (int i = 0; i < 2; ++i) {
    const auto& [slot, owner] = chosen.pictures[i];
    const double patches = 1U << (key.level - owner.level);
    const glm::dvec2 origin = glm::dvec2(key.x, key.y) / patches - glm::dvec2(owner.x, owner.y);
    patch.pictureSteps[i] = static_cast<float>((kPatchTexels - 1.0) / (kPatchTexels * patches * kPatchCells));
    for (int k = 0; k < 2; ++k) {
      const std::optional<StoredModel>& picture = stored_[slot].pictures[k];
      patch.pictures[2 * i + k] = picture ? picture->address : wgsl::NO_SHEET;
      patch.pictureOrigins[2 * i + k] = static_cast<float>((origin[k] * (kPatchTexels - 1) + 0.5) / kPatchTexels);
    }
  }
  patch.covers = patch.olderCovers = glm::uvec4(wgsl::NO_COVER);
  if (seen.invention == nullptr) return patch;

  const std::uint32_t finest = seen.invention->finestLevel();
  const double radiusM = recipe_.unitM * wgsl::PLACE_RADIUS;
  for (std::uint32_t generation = 0; generation < wgsl::ROCK_LEVELS; ++generation) {
    if (stored_[chosen.line[generation]].patch->covers.empty()) continue;
    (generation < 4 ? patch.covers : patch.olderCovers)[static_cast<int>(generation % 4)] = chosen.line[generation];
    const bool isRocky = generation <= key.level && finest - (key.level - generation) < wgsl::ROCK_LEVELS;
    if (seen.hasRocks && isRocky) patch.rocky |= 1U << generation;
  }
  patch.number = {key.x, key.y};
  patch.name = key.face << 5 | key.level;
  patch.rockCellM = single(key.cellM(radiusM));
  patch.cellM = single(PatchKey{0, std::min(key.level, finest)}.cellM(radiusM));
  patch.holdsMore = key.level <= finest ? 1 : 0;
  return patch;
}

void GroundPass::listRocks(const SeenGround& seen, wgsl::Draw draw, DrawList& list) {
  draw.model = rockShapes_->address;
  draw.clusterAddress = rockShapes_->packed.parts[0].clusterAddress;
  std::uint32_t address = ground_.firstRock;
  for (const std::uint32_t index : stony_) {
    std::uint32_t& kept = stored_[seen.patches[index].slot].firstRockCluster;
    const std::uint32_t first = list.clusterEnd;
    const std::uint32_t before = list.draws[index].previousCluster != 0 ? kept : 0;
    kept = first;
    for (const auto& [slots, clusters] :
         {std::pair(wgsl::SMALL_ROCK_SLOTS, 1U), {wgsl::ROCK_SLOTS - wgsl::SMALL_ROCK_SLOTS, wgsl::BOULDER_CLUSTERS}}) {
      draw.firstCluster = list.clusterEnd;
      draw.clusterCount = clusters;
      draw.previousCluster = before == 0 ? 0 : before + list.clusterEnd - first;
      draw.instanceAddress = address - draw.model;
      list.draws.push_back(draw);
      list.models.emplace_back();
      list.clusterEnd += slots * clusters;
      address += slots * wgsl::INSTANCE_CELLS;
    }
  }
}

void GroundPass::list(const FrameDescription& frame, const HeavensSettings& settings, DrawList& list) {
  patches_.clear();
  stony_.clear();
  if (!frame.heavens || !frame.heavens->ground) return;
  const SeenGround& seen = *frame.heavens->ground;
  recipe_ = seen.invention != nullptr ? seen.invention->geology().recipe() : wgsl::Recipe();
  for (const ChosenPatch& chosen : seen.patches) {
    if (patches_.emplace_back(layoutOf(chosen, seen)).rocky != 0) stony_.push_back(patches_.size() - 1);
  }
  makeRoom(patches_.size() * wgsl::PATCH_HEAP_CELLS + stony_.size() * kRockCells);
  ground_ = groundUniforms(*frame.heavens, settings);
  ground_.indexAddress = rows_.first * wgsl::ROW_CELLS;
  ground_.firstCell = ground_.indexAddress + wgsl::ROW_CELLS;
  ground_.firstRock = ground_.firstCell + patches_.size() * wgsl::PATCH_HEAP_CELLS;
  ground_.focalPx = single(frame.lens.focalPx);
  // The rows of viewFromLevel.
  const glm::mat3x4 rows =
      padded(glm::dmat3(ground_.levelFromBody) * glm::dmat3(frame.heavens->bodies[0].bodyFromCamera));
  for (const ChosenPatch& chosen : seen.patches) {
    Stored& stored = stored_[chosen.slot];
    const std::uint32_t before = stored.drawnInFrame + 1 == list.frameNumber ? stored.firstCluster : 0;
    stored.firstCluster = list.clusterEnd;
    stored.drawnInFrame = list.frameNumber;
    const auto address = static_cast<std::uint32_t>(ground_.firstCell + list.draws.size() * wgsl::PATCH_HEAP_CELLS);
    list.draws.push_back(
        {rows[0], rows[1], rows[2], list.clusterEnd, wgsl::PATCH_CLUSTERS, before, 0, address, 0, 0, 1});
    list.models.emplace_back();
    list.contents = hashCombine(list.contents, chosen.key.code());
    list.clusterEnd += wgsl::PATCH_CLUSTERS;
  }
  if (!stony_.empty()) listRocks(seen, list.draws[0], list);
  list.groundEnd = list.clusterEnd;
}

void GroundPass::declareClusters(PassContext& pass) {
  if (patches_.empty()) return;
  gpu::FrameGraph& graph = pass.graph;
  pass.shared.emplace_back("ground", graph.upload(bytesOf(ground_)));
  pass.shared.emplace_back("patches", graph.upload(asBytes(patches_)));
  pass.shared.emplace_back("samples", graph.import(samples_));
  pass.shared.emplace_back("recipe", graph.upload(bytesOf(recipe_)));
  pass.shared.emplace_back("covers", graph.import(covers_.texture()));
  gpu::Resource cells = graph.import(store_.cells().texture());
  graph.dispatch("patches", making_, {{{"madeCells", cells}}, pass.shared},
                 gpu::Grid{wgsl::PATCH_CLUSTERS, static_cast<std::uint32_t>(patches_.size())});
  if (stony_.empty()) return;
  graph.dispatch("rocks", seating_, {{{"madeCells", cells}, {"stony", graph.upload(asBytes(stony_))}}, pass.shared},
                 gpu::Grid{2, static_cast<std::uint32_t>(stony_.size())});
}

void GroundPass::declareShading(PassContext& pass, const Layer& solids) {
  if (patches_.empty()) return;
  pass.graph.dispatch("ground", shading_, {{{"ids", solids.ids}, {"depths", solids.depths}}, pass.shared},
                      pass.overPixels());
}

}  // namespace farside
