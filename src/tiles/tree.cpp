#include "tiles/tree.h"

namespace farside {

Tree::Tree(Branch branch, std::uint32_t source)
    : nodes(branch.tiles.size()),
      slots(branch.links.size()),
      links(std::move(branch.links)),
      requestVolumes(std::move(branch.requestVolumes)) {
  for (std::size_t index = 0; index < slots.size(); ++index) {
    slots[index].source = source;
    slots[index].link = &links[index];
  }
  for (std::size_t index = 0; index < nodes.size(); ++index) {
    const Tile& tile = branch.tiles[index];
    nodes[index] = {.bounds = tile.bounds,
                    .geometricErrorM = tile.geometricErrorM,
                    .children = std::span(nodes).subspan(tile.firstChild, tile.childCount),
                    .slots = std::span(slots).subspan(tile.firstLink, tile.linkCount),
                    .requestVolume = tile.requestVolume ? &requestVolumes[*tile.requestVolume] : nullptr,
                    .additive = tile.additive};
  }
}

}  // namespace farside
