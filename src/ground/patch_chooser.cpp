#include "ground/patch_chooser.h"

#include <algorithm>
#include <cmath>

namespace farside {
namespace {

constexpr double kCoarsening = 1.5;
constexpr double kLookAheadS = 1;
/// Ground that only casts a shadow is split from this much nearer.
constexpr double kCastersRange = 0.5;

glm::dvec3 fromCentreM(const PatchBounds& box, const glm::dvec3& pointM) {
  return pointM * box.bodyFromBox - box.centreM;
}

double distanceM(const PatchBounds& box, const glm::dvec3& pointM) {
  return glm::length(glm::max(glm::abs(fromCentreM(box, pointM)) - box.halfM, 0.0));
}

double largest(const glm::dvec3& v) { return std::max({v.x, v.y, v.z}); }

double tangentM(double distanceM, double radiusM) {
  return std::sqrt(std::max(distanceM * distanceM - radiusM * radiusM, 0.0));
}

/// The eight ways to a neighbour.
constexpr std::array<glm::ivec2, 8> kWays{{{-1, -1}, {0, -1}, {1, -1}, {-1, 0}, {1, 0}, {-1, 1}, {0, 1}, {1, 1}}};

PictureOwner pictureOwner(const PatchCache::Node* node) {
  while (!node->patch->ownsPictures) node = node->parent;
  return {node->slot, node->key};
}

}  // namespace

PatchChooser::PatchChooser(std::shared_ptr<const Terrain> terrain, Executor& executor, std::size_t limit)
    : datum_(datumOf(terrain->body())),
      ballM_(largest(datum_.ellipsoid.radiiM)),
      stretch_(largest(ballM_ / datum_.ellipsoid.radiiM)),
      coreM_(ballM_ + terrain->lowestM() * stretch_),
      limit_(limit),
      cache_(std::move(terrain), executor) {}

void PatchChooser::aim(const GroundView& view) {
  const glm::dvec3 eyeM(view.bodyFromCamera[3]);
  if (view.timeS && view_.timeS && *view.timeS > *view_.timeS)
    velocityMPerS_ = (eyeM - eyeM_) / (*view.timeS - *view_.timeS);
  const bool isSame = view.bodyFromCamera == view_.bodyFromCamera && view.lens.focalPx == view_.lens.focalPx &&
                      view.lens.sizePx == view_.lens.sizePx && view.cellPx == view_.cellPx &&
                      view.toLight == view_.toLight;
  // A still starts afresh, so that it does not depend on the last. The viewer waits for plenty of room.
  if (!view.timeS && !isSame) choice_.coarsening = 1;
  if (view.timeS && choice_.isComplete && 4 * used_ < limit_)
    choice_.coarsening = std::max(choice_.coarsening / kCoarsening, 1.0);
  view_ = view;
  eyeM_ = eyeM;
  const double fromCentreM = ballM_ * glm::length(eyeM / datum_.ellipsoid.radiiM);
  horizonM_ = coreM_ > 0 && fromCentreM > coreM_ ? tangentM(fromCentreM, coreM_) : INFINITY;
  const glm::dvec2 slope = view.lens.halfExtent() + 1 / view.lens.focalPx;
  const glm::dmat3 axes(view.bodyFromCamera);
  frustum_ = {axes * glm::dvec3(1, 0, slope.x), axes * glm::dvec3(-1, 0, slope.x), axes * glm::dvec3(0, 1, slope.y),
              axes * glm::dvec3(0, -1, slope.y)};
}

double PatchChooser::rangeM(std::uint32_t level) const {
  return sides_ * kPatchCells * PatchKey{0, level}.cellM(datum_.ellipsoid.radiiM.x);
}

void PatchChooser::open(Node& node) {
  const PatchBounds& box = node.patch->bounds;
  node.walk = walk_;
  node.isTried = node.isSplit = false;
  node.seams = 0;
  node.distanceM = distanceM(box, eyeM_);
  // Stretching only lengthens a distance, so this errs towards seeing.
  const bool isOverHorizon = node.distanceM < horizonM_ + tangentM(ballM_ + std::max(box.topM, 0.0) * stretch_, coreM_);
  const glm::dvec3 eyeM = fromCentreM(box, eyeM_);
  const double sine = std::max(glm::dot(view_.toLight, box.bodyFromBox[2]), 1e-3);
  const double dropM = std::max(box.topM - (coreM_ - ballM_), 0.0);
  const double shadowM = std::min(dropM / sine, std::sqrt(2 * dropM * ballM_));
  node.isSeen = node.isInPicture = isOverHorizon;
  for (const glm::dvec3& inward : frustum_) {
    const glm::dvec3 inBox = inward * box.bodyFromBox;
    const double insideM = glm::dot(glm::abs(inBox), box.halfM) - glm::dot(eyeM, inBox);
    node.isInPicture &= insideM >= 0;
    node.isSeen &= insideM + shadowM * std::max(-glm::dot(inward, view_.toLight), 0.0) >= 0;
  }
  opened_.push_back(&node);
}

bool PatchChooser::useChildren(Node& node) {
  bool areThere = true;
  for (std::uint32_t quarter = 0; quarter < 4; ++quarter) {
    areThere &= cache_.use(&node, node.key.child(quarter)).patch != nullptr;
  }
  used_ += 4;
  return areThere;
}

PatchChooser::Node* PatchChooser::reach(PatchKey key) {
  if (Node* node = cache_.find(key); isOpen(node)) return node;
  Node* above = reach(key.parent());
  if (above == nullptr || !above->isSeen) return above;
  return split(*above) ? above->child(key) : nullptr;
}

bool PatchChooser::split(Node& node) {
  if (std::exchange(node.isTried, true)) return node.isSplit;
  // The morph closes a gap of one level only, so each neighbour has to be as fine as this one first.
  bool isReady = useChildren(node);
  for (std::size_t i = 0; i < kWays.size(); ++i) {
    const std::optional<PatchKey> key = node.key.neighbour(kWays[i].x, kWays[i].y);
    node.beside[i] = nullptr;
    if (!key) continue;
    const bool isSibling = node.parent != nullptr && key->parent() == node.parent->key;
    node.beside[i] = isSibling ? node.parent->child(*key) : reach(*key);
    isReady &= node.beside[i] != nullptr;
  }
  choice_.isComplete &= isReady;
  if (!isReady) return false;
  for (Node* child : node.children) open(*child);
  return node.isSplit = true;
}

void PatchChooser::walk() {
  ++walk_;
  cache_.tick();
  opened_.clear();
  used_ = 6;
  // However small the picture, a camera on the ground sees the finest patches under it.
  sides_ = std::max(view_.lens.focalPx / (kPatchCells * view_.cellPx), 1.0) / choice_.coarsening;
  choice_.isComplete = true;
  for (std::uint32_t face = 0; face < 6; ++face) choice_.isComplete &= cache_.use(nullptr, {face}).patch != nullptr;
  if (!choice_.isComplete) return;
  for (std::uint32_t face = 0; face < 6; ++face) open(*cache_.find({face}));
  // It grows as nodes are split, so it goes level by level.
  for (std::size_t next = 0; next < opened_.size() && used_ <= limit_;) {
    Node& node = *opened_[next++];
    const double withinM = rangeM(node.key.level) * (node.isInPicture ? 1 : kCastersRange);
    if (node.isSeen && node.patch->hasFinerDetail && node.distanceM < withinM) split(node);
  }
}

void PatchChooser::findSeams(Node& parent) {
  constexpr int kMiddle = kPatchCells / 2;
  for (std::size_t i = 0; i < kWays.size(); ++i) {
    Node* leaf = parent.beside[i];
    if (leaf == nullptr || !leaf->isSeen || leaf->isSplit) continue;
    parent.seams |= seamBit(kWays[i].x, kWays[i].y);
    glm::ivec2 back = -kWays[i];
    if (const PatchKey key = leaf->key; key.face != parent.key.face) {
      const glm::dvec3 step(parent.key.vertex(kMiddle, kMiddle) - key.vertex(kMiddle, kMiddle));
      back = glm::sign(step * glm::dmat2x3(key.alongX(), key.alongY()));
    }
    leaf->seams |= seamBit(back.x, back.y);
  }
}

ChosenPatch PatchChooser::describe(const Node& leaf) const {
  const Node& parent = leaf.parent != nullptr ? *leaf.parent : leaf;
  ChosenPatch chosen{
      leaf.key, leaf.slot, parent.slot, 0, leaf.seams, {1e30, 2e30}, {pictureOwner(&leaf), pictureOwner(&parent)}};
  const Node* ancestor = &leaf;
  for (PatchSlot& slot : chosen.line) {
    slot = ancestor->slot;
    if (ancestor->parent != nullptr) ancestor = ancestor->parent;
  }
  if (leaf.parent == nullptr) return chosen;
  const glm::ivec2 outward = glm::ivec2(leaf.key.x % 2, leaf.key.y % 2) * 2 - 1;
  chosen.coarser = parent.seams & (seamBit(outward.x, 0) | seamBit(0, outward.y) | seamBit(outward.x, outward.y));
  // It starts beyond the far corner of any patch of its level that is close enough to be split.
  chosen.morphM = glm::dvec2(std::min(0.5 + 0.75 / sides_, 0.8), 0.99) * rangeM(leaf.key.level - 1);
  return chosen;
}

void PatchChooser::preload(Node& node, const glm::dvec3& eyeM) {
  const bool isNear = distanceM(node.patch->bounds, eyeM) < rangeM(node.key.level) * std::min(1.5 / sides_, 1.0);
  if (!isNear || !node.patch->hasFinerDetail || used_ + 4 > limit_ || !useChildren(node)) return;
  for (Node* child : node.children) preload(*child, eyeM);
}

const GroundChoice& PatchChooser::update(const GroundView& view) {
  aim(view);
  for (walk(); used_ > limit_ && sides_ > 0.01; walk()) choice_.coarsening *= kCoarsening;
  choice_.patches.clear();
  choice_.clearanceM.reset();
  leaves_.clear();
  for (Node* node : opened_) {
    if (node->isSplit) findSeams(*node);
  }
  for (const Node* node : opened_) {
    if (!node->isSeen || node->isSplit) continue;
    choice_.patches.push_back(describe(*node));
    leaves_.push_back(node->patch.get());
  }
  if (!opened_.empty()) {
    const Location eye = datum_.locationOf(datum_.ellipsoid.toGeodetic(eyeM_));
    const glm::dvec3 up = upAt(geodeticFromLocation(eye));
    const Node* under = cache_.find(PatchKey::under(up, 0));
    while (under->isSplit) under = under->child(PatchKey::under(up, under->key.level + 1));
    choice_.clearanceM = eye.heightM - under->patch->surfaceM(up);
  }
  if (view.timeS && !opened_.empty()) {
    const std::size_t needed = used_;
    for (std::size_t face = 0; face < 6; ++face) preload(*opened_[face], eyeM_ + velocityMPerS_ * kLookAheadS);
    used_ = needed;
  }
  cache_.trim(limit_);
  return choice_;
}

std::vector<Problem> PatchChooser::missing() const {
  std::vector<Problem> all;
  for (const Patch* patch : leaves_) all.insert(all.end(), patch->missing.begin(), patch->missing.end());
  std::ranges::sort(all);
  all.erase(std::ranges::unique(all).begin(), all.end());
  return all;
}

std::vector<Credit> PatchChooser::credits() const {
  std::vector<Credit> all;
  for (const Patch* patch : leaves_) {
    for (const Credit& credit : patch->credits) {
      if (!std::ranges::contains(all, credit)) all.push_back(credit);
    }
  }
  return all;
}

}  // namespace farside
