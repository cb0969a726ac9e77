#pragma once

#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "tiles/branch.h"
#include "tiles/streamer.h"

// The part of a tileset that is in memory, and what is known of each of its files.
namespace farside {

struct Cost {
  std::uint64_t bytes = 0;
  std::uint64_t triangles = 0;

  Cost operator+(const Cost& other) const { return {bytes + other.bytes, triangles + other.triangles}; }
  Cost operator-(const Cost& other) const { return {bytes - other.bytes, triangles - other.triangles}; }
  bool fits(const TileBudget& budget) const { return bytes <= budget.bytes && triangles <= budget.triangles; }
};

struct Tree;

/// The state of one link.
struct Slot {
  enum class State : std::uint8_t {
    Absent,
    Loading,
    Decoded,   ///< It waits to be taken.
    Resident,  ///< Taken, and so drawable.
    Empty,     ///< A model with nothing in it.
    Branched,  ///< It led to `tree`.
    Failed,
  };

  State state = State::Absent;
  std::uint32_t source = 0;
  ContentId content = 0;
  float pointSpacingM = 0;
  /// Zero until it is first decoded, and remembered after eviction.
  Cost cost;
  /// The last update that looked at it, and the last that used it.
  std::uint64_t seenFrame = 0;
  std::uint64_t usedFrame = 0;
  /// Lower is more urgent. Below 1 for what the view needs, and above for the ring.
  double priority = 0;
  std::unique_ptr<Tree> tree;
  const Link* link = nullptr;
  /// Why it failed, or what it had to do without.
  std::vector<Problem> problems;
};

/// How far a REPLACE tile has given way to its children.
struct Refinement {
  bool wanted = false;
  /// From 0, where the tile is drawn, to 1, where its children are.
  float childShare = 0;
};

struct Node {
  Bounds bounds;
  double geometricErrorM = 0;
  std::span<Node> children;
  std::span<Slot> slots;
  const Bounds* requestVolume = nullptr;
  bool additive = false;
  /// `now` is of this update. An update may walk the tree several times, each starting from `before`.
  std::uint64_t frame = 0;
  Refinement now;
  std::optional<Refinement> before;
};

/// One branch, ready to be walked. The first node is its root.
struct Tree {
  Tree(Branch branch, std::uint32_t source);

  std::vector<Node> nodes;
  std::vector<Slot> slots;
  std::vector<Link> links;
  std::vector<Bounds> requestVolumes;
};

}  // namespace farside
