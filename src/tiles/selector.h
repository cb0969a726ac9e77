#pragma once

#include <vector>

#include "tiles/sight.h"
#include "tiles/tree.h"

namespace farside {

/// One source, as one update sees it.
struct SourceInSight {
  Node* root = nullptr;
  Sight screen;
  /// The wider view that is preloaded. Only with a clock.
  std::optional<Sight> ring;
};

struct WalkSettings {
  std::uint64_t frame = 0;
  /// A tile is too coarse if its geometric error is above this times its distance.
  double errorPerM = 0;
  /// A source whose radius is less than this for each metre of distance cannot be seen.
  double leastRadiusPerM = 0;
  TileBudget budget;
  /// Keep a fallback for every tile, be sticky and fade. Otherwise ask only for what a complete frame draws.
  bool live = false;
  /// How far a fade moves in this update.
  float fadeStep = 1;
  /// Go on drawing tiles that are no longer wanted, while they fade out or their parent loads.
  bool keepOld = false;
};

struct Draw {
  const Slot* slot = nullptr;
  float pointSpacingM = 0;
  float ditherFrom = 0;
  float ditherTo = 1;
};

/// What one walk of the trees found. Its vectors keep their room from one walk to the next.
struct Walk {
  std::vector<Draw> draws;
  /// Everything to load or keep. Its known costs fit the budget together.
  std::vector<Slot*> wants;
  /// Needed, and left out because they do not fit.
  std::vector<const Slot*> refused;
  Cost cost;
  /// Of the wants that the view needs, those that are not yet drawable.
  std::uint32_t loading = 0;
  bool fading = false;
  /// A larger error would choose fewer tiles.
  bool canCoarsen = false;
  /// Something that is no longer wanted is still drawn.
  bool keptOld = false;
};

/// Decides what to draw and what to want, from the view and the state of the trees. It loads nothing.
class Selector {
 public:
  const Walk& walk(std::span<const SourceInSight> sources, const WalkSettings& settings);
  /// Adds the ring around the last walk's view to its wants, as far as the budget has room.
  void addRing();

 private:
  /// Why the draws of a part of the tree do not cover it.
  struct Gaps {
    bool pending = false;
    bool failed = false;

    explicit operator bool() const { return pending || failed; }
    void operator|=(const Gaps& other) { *this = {pending || other.pending, failed || other.failed}; }
  };

  struct Contents {
    Gaps gaps;
    bool hasModel = false;
    bool refused = false;

    bool drawable() const { return hasModel && !gaps.pending; }
    bool blank() const { return !hasModel && !gaps.pending && !refused; }
  };

  /// What the tiles above mean for this one.
  enum class Above : std::uint8_t {
    Nothing,   ///< None has content.
    Drawn,     ///< The nearest with content is additive.
    Replaced,  ///< The nearest with content gives way, and leaves a hole unless something here is drawn.
  };

  struct Path {
    Sight::Sides sides = Sight::kAllSides;
    Above above = Above::Nothing;
    /// No longer wanted: draw what was drawn, and ask for nothing.
    bool old = false;
    double priority = 0;
  };

  struct Fringe {
    const SourceInSight* source;
    Node* node;
    /// Its own contents are already wanted.
    bool held;
  };

  Gaps visit(Node& node, Path path);
  Gaps visitChildren(Node& node, const Path& path);
  Gaps visitAdditive(Node& node, const Path& path, const Path& below, bool refine);
  Gaps visitUnrefined(Node& node, const Path& path, const Path& below);
  Gaps visitRefined(Node& node, const Path& path, const Path& below);
  Gaps blend(Node& node, const Path& path, std::size_t firstDraw, float target);
  bool passesThrough(const Node& node, const Path& path, const Contents& contents);
  void holdOffScreen(Node& node, const Path& path, int emptyLevels);
  void preload(Node& node, Sight::Sides sides, bool held);

  Contents want(Node& node, const Path& path);
  bool admit(Slot& slot, double priority);
  Gaps draw(Node& node, const Path& path);
  void thinPoints(std::size_t firstOwn, std::size_t firstBelow);
  double distanceM(const Node& node) const;

  WalkSettings settings_;
  const SourceInSight* source_ = nullptr;
  Walk walk_;
  /// Where the walk left the screen.
  std::vector<Fringe> fringe_;
  /// Counts the contents off screen that are still to come.
  std::uint32_t pendingOffScreen_ = 0;
};

}  // namespace farside
