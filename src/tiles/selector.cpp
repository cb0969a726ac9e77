#include "tiles/selector.h"

#include <algorithm>
#include <utility>

namespace farside {
namespace {

using State = Slot::State;

/// A refined tile stays so until its error is this share of the limit.
constexpr double kStickiness = 0.8;
constexpr double kNearestM = 0.01;
/// Off screen, content is looked for below at most this many empty tiles: there may be thousands under one.
constexpr int kHeldEmptyLevels = 2;
/// Empty tiles down to this share of the root's size are opened to find something to show, whatever their error.
constexpr double kSearchedShare = 1.0 / 32;

/// Coarse and near first: the larger a parent's error on screen, the sooner its children come.
double priorityOf(double parentErrorPerM) { return 1 / (1 + parentErrorPerM + 1e-9); }

}  // namespace

const Walk& Selector::walk(std::span<const SourceInSight> sources, const WalkSettings& settings) {
  settings_ = settings;
  walk_ = {std::move(walk_.draws), std::move(walk_.wants), std::move(walk_.refused)};
  walk_.draws.clear();
  walk_.wants.clear();
  walk_.refused.clear();
  fringe_.clear();
  for (const SourceInSight& source : sources) {
    source_ = &source;
    // Bounds of no size say nothing of what they hold.
    const double radiusM = source.root->bounds.radiusM;
    if (radiusM == 0 || radiusM >= settings.leastRadiusPerM * distanceM(*source.root)) visit(*source.root, {});
  }
  return walk_;
}

double Selector::distanceM(const Node& node) const {
  return std::max(node.bounds.distanceM(source_->screen.eyeM()), kNearestM);
}

Selector::Gaps Selector::visit(Node& node, Path path) {
  const Sight& screen = source_->screen;
  if (node.requestVolume != nullptr && node.requestVolume->distanceM(screen.eyeM()) > 0) return {.failed = true};
  if (!screen.sees(node.bounds, path.sides)) {
    if (settings_.live && !path.old) holdOffScreen(node, path, 0);
    return {};
  }
  if (node.children.empty()) {
    Gaps gaps = want(node, path).gaps;
    gaps |= draw(node, path);
    return gaps;
  }

  if (node.frame != settings_.frame) {
    node.before = node.frame + 1 == settings_.frame ? std::optional(node.now) : std::nullopt;
    node.frame = settings_.frame;
  }
  const Refinement before = settings_.live ? node.before.value_or(Refinement{}) : Refinement{};
  const double errorPerM = node.geometricErrorM / distanceM(node);
  const bool refine = !path.old && errorPerM > settings_.errorPerM * (before.wanted ? kStickiness : 1);
  walk_.canCoarsen |= refine;
  node.now = {refine, 0};
  Path below = path;
  below.priority = std::max(path.priority, priorityOf(errorPerM));

  if (node.additive) return visitAdditive(node, path, below, refine || (path.old && before.childShare > 0));
  if (node.slots.empty()) {
    return refine || passesThrough(node, path, {}) ? visitChildren(node, below) : Gaps{};
  }
  return refine ? visitRefined(node, path, below) : visitUnrefined(node, path, below);
}

Selector::Gaps Selector::visitChildren(Node& node, const Path& path) {
  Gaps gaps;
  for (Node& child : node.children) gaps |= visit(child, path);
  return gaps;
}

/// Whether a tile that is fine enough, but has nothing to draw, leaves its place to its children.
bool Selector::passesThrough(const Node& node, const Path& path, const Contents& contents) {
  if (!contents.blank()) return false;
  if (path.above == Above::Replaced || contents.gaps.failed || node.geometricErrorM == 0) return true;
  const double radiusM = node.bounds.radiusM;
  const bool searched = path.above == Above::Nothing && radiusM >= source_->root->bounds.radiusM * kSearchedShare &&
                        radiusM > settings_.errorPerM * distanceM(node);
  walk_.canCoarsen |= searched;
  return searched;
}

Selector::Gaps Selector::visitAdditive(Node& node, const Path& path, const Path& below, bool refine) {
  const Contents own = want(node, path);
  const std::size_t firstOwn = walk_.draws.size();
  Gaps gaps = own.gaps;
  gaps |= draw(node, path);
  if (!refine && !passesThrough(node, path, own)) return gaps;
  node.now.childShare = 1;
  if (own.blank()) {
    gaps |= visitChildren(node, below);
    return gaps;
  }
  const std::size_t firstBelow = walk_.draws.size();
  Path beside = below;
  beside.above = Above::Drawn;
  visitChildren(node, beside);
  thinPoints(firstOwn, firstBelow);
  return gaps;
}

Selector::Gaps Selector::visitUnrefined(Node& node, const Path& path, const Path& below) {
  const Contents own = want(node, path);
  if (passesThrough(node, path, own)) {
    Gaps gaps = draw(node, path);
    gaps |= visitChildren(node, below);
    return gaps;
  }
  const std::size_t firstDraw = walk_.draws.size();
  if (settings_.keepOld && node.before && node.before->childShare > 0) {
    Path old = below;
    old.above = Above::Replaced;
    old.old = true;
    const Gaps gaps = visitChildren(node, old);
    walk_.keptOld = true;
    if (!own.drawable()) {
      node.now.childShare = 1;
      return {.pending = static_cast<bool>(gaps)};
    }
    if (!gaps) return blend(node, path, firstDraw, 0);
    walk_.draws.resize(firstDraw);
  }
  Gaps gaps = own.gaps;
  gaps |= draw(node, path);
  return gaps;
}

Selector::Gaps Selector::visitRefined(Node& node, const Path& path, const Path& below) {
  Contents own;
  if (settings_.live) own = want(node, path);
  const std::size_t firstDraw = walk_.draws.size();
  const std::uint32_t pendingBefore = std::exchange(pendingOffScreen_, 0);
  Path instead = below;
  instead.above = Above::Replaced;
  Gaps gaps = visitChildren(node, instead);
  // Children off screen hold back the first swap, so that turning does not undo it. Once made, it sticks.
  const bool heldBack =
      std::exchange(pendingOffScreen_, pendingBefore) > 0 && node.before && node.before->childShare == 0;
  if (!settings_.live && gaps.failed) own = want(node, path);

  if (!own.drawable()) {
    node.now.childShare = 1;
    // A failure is passed up only once this tile has turned out to be no stand-in.
    if (own.gaps.pending && gaps.failed) return {.pending = true};
    return gaps;
  }
  if (!gaps && !heldBack) return blend(node, path, firstDraw, 1);
  walk_.draws.resize(firstDraw);
  return draw(node, path);
}

/// Shares a tile's place between itself and its children, whose draws start at `firstDraw`. Both are ready.
Selector::Gaps Selector::blend(Node& node, const Path& path, std::size_t firstDraw, float target) {
  const float last = node.before ? node.before->childShare : target;
  const float share = std::clamp(target, last - settings_.fadeStep, last + settings_.fadeStep);
  node.now.childShare = share;
  if (share == 1) return {};
  if (share == 0) walk_.draws.resize(firstDraw);
  walk_.fading |= share > 0;
  const auto squeeze = [&](std::size_t first, float from, float to) {
    for (Draw& each : std::span(walk_.draws).subspan(first)) {
      each.ditherFrom = std::lerp(from, to, each.ditherFrom);
      each.ditherTo = std::lerp(from, to, each.ditherTo);
    }
  };
  squeeze(firstDraw, 0, share);
  const std::size_t firstOwn = walk_.draws.size();
  const Gaps gaps = draw(node, path);
  squeeze(firstOwn, share, 1);
  return gaps;
}

/// Keeps the coarsest content of a tile that is out of view, if it would have to fill its parent's place.
void Selector::holdOffScreen(Node& node, const Path& path, int emptyLevels) {
  if (path.above != Above::Replaced) return fringe_.push_back({source_, &node, false});
  const Contents own = want(node, path);
  if (own.gaps.pending) ++pendingOffScreen_;
  for (Slot& slot : node.slots) {
    if (slot.state == State::Branched) holdOffScreen(slot.tree->nodes[0], path, emptyLevels);
  }
  if (!own.blank() || emptyLevels == kHeldEmptyLevels) return fringe_.push_back({source_, &node, true});
  for (Node& child : node.children) holdOffScreen(child, path, emptyLevels + 1);
}

void Selector::addRing() {
  for (const Fringe& fringe : fringe_) {
    source_ = fringe.source;
    preload(*fringe.node, Sight::kAllSides, fringe.held);
  }
}

void Selector::preload(Node& node, Sight::Sides sides, bool held) {
  if (node.requestVolume != nullptr || !source_->ring->sees(node.bounds, sides)) return;
  const double errorPerM = node.geometricErrorM / distanceM(node);
  for (Slot& slot : held ? std::span<Slot>() : node.slots) {
    if (!admit(slot, 1 + priorityOf(errorPerM))) return;
    if (slot.state == State::Branched) preload(slot.tree->nodes[0], sides, false);
  }
  if (errorPerM <= settings_.errorPerM) return;
  for (Node& child : node.children) preload(child, sides, false);
}

bool Selector::admit(Slot& slot, double priority) {
  slot.seenFrame = settings_.frame;
  const Cost cost = walk_.cost + slot.cost;
  if (!cost.fits(settings_.budget)) return false;
  walk_.cost = cost;
  slot.priority = priority;
  walk_.wants.push_back(&slot);
  return true;
}

Selector::Contents Selector::want(Node& node, const Path& path) {
  Contents contents;
  for (Slot& slot : node.slots) {
    const bool pending = slot.state < State::Resident;
    if (path.old && pending) {
      contents.gaps.pending = true;
    } else if (!admit(slot, path.priority)) {
      walk_.refused.push_back(&slot);
      contents.gaps.failed = true;
      contents.refused = true;
    } else {
      walk_.loading += pending ? 1 : 0;
      contents.gaps |= {pending, slot.state == State::Failed};
      contents.hasModel |= slot.state == State::Resident;
    }
  }
  return contents;
}

/// Draws those of a tile's contents that are resident, and walks on into those that are tilesets.
Selector::Gaps Selector::draw(Node& node, const Path& path) {
  Gaps gaps;
  for (Slot& slot : node.slots) {
    if (slot.state == State::Resident) walk_.draws.push_back({&slot, slot.pointSpacingM});
    if (slot.state == State::Branched) gaps |= visit(slot.tree->nodes[0], path);
  }
  return gaps;
}

/// Under ADD a tile's points lie among its descendants', so they are no further apart than those.
void Selector::thinPoints(std::size_t firstOwn, std::size_t firstBelow) {
  const std::span<Draw> draws(walk_.draws);
  for (Draw& own : draws.subspan(firstOwn, firstBelow - firstOwn)) {
    if (own.pointSpacingM == 0 || firstBelow == draws.size()) continue;
    const float belowM = std::ranges::max(draws.subspan(firstBelow), {}, &Draw::pointSpacingM).pointSpacingM;
    if (belowM > 0) own.pointSpacingM = std::min(own.pointSpacingM, belowM);
  }
}

}  // namespace farside
