#include "tiles/footprint_style.h"

#include "core/hash.h"

namespace farside {
namespace {

using Palette = std::span<const std::uint32_t>;

constexpr std::uint32_t kBrick[] = {0x9a6450, 0x8a5848, 0xa87860, 0x80604f, 0xb49474, 0xc0a888, 0x94705c};
constexpr std::uint32_t kStone[] = {0xc8bca4, 0xd4ccb8, 0xb8ac98, 0xc4b090, 0xdcd6c8, 0xb0a494};
constexpr std::uint32_t kConcrete[] = {0xb4b2ac, 0xc8c6c0, 0x9c9a96, 0xd0ccc2, 0x84827e};
constexpr std::uint32_t kGlass[] = {0x7c98ac, 0x688498, 0x84a0a8, 0x54646e, 0x98acb8, 0x484c52};
constexpr std::uint32_t kMetal[] = {0xa8acb0, 0x888e94, 0x686c70};
constexpr std::uint32_t kWood[] = {0x8c6c4c, 0x9c5040, 0xc8bca0};
constexpr std::uint32_t kFlatRoof[] = {0x8c8a86, 0xa8a6a2, 0x686664, 0xc0c0be, 0x545456, 0x948a7c, 0x7c7874};
constexpr std::uint32_t kRoofTiles[] = {0xa05c44, 0x8c503c, 0xb06c4c, 0x58585c, 0x6c5c54};
constexpr std::uint32_t kSlate[] = {0x54585e, 0x64666a};
constexpr std::uint32_t kCopper[] = {0x6c9c88, 0x7ca894};
constexpr std::uint32_t kGrass[] = {0x5c7844};

constexpr std::pair<std::string_view, Palette> kMaterials[] = {
    {"brick", kBrick},   {"stone", kStone},     {"sandstone", kStone},      {"limestone", kStone},
    {"granite", kStone}, {"plaster", kStone},   {"concrete", kConcrete},    {"glass", kGlass},
    {"mirror", kGlass},  {"metal", kMetal},     {"steel", kMetal},          {"stainless_steel", kMetal},
    {"wood", kWood},     {"tile", kRoofTiles},  {"roof_tiles", kRoofTiles}, {"slate", kSlate},
    {"copper", kCopper}, {"tar_paper", kSlate}, {"grass", kGrass}};

Palette paletteOf(std::string_view material, Palette fallback) {
  for (const auto& [name, palette] : kMaterials) {
    if (material == name) return palette;
  }
  return fallback;
}

Palette usualWalls(double heightM, double chance) {
  if (heightM < 30) return chance < 0.6 ? Palette(kBrick) : Palette(kStone);
  if (chance < (heightM < 100 ? 0.1 : 0.4)) return kGlass;
  if (chance < 0.65) return kStone;
  return chance < 0.85 ? Palette(kConcrete) : Palette(kBrick);
}

glm::vec3 pick(Palette palette, std::uint64_t hash) {
  return colourFromHex(palette[hash % palette.size()]) * static_cast<float>(0.92 + 0.14 * unitFromHash(hash));
}

}  // namespace

BuildingStyle chooseStyle(const Tags& tags, double heightM, bool pitchedRoof, std::uint64_t seed) {
  const Palette walls = paletteOf(tags.word({"building_material", "facade_material", "material"}),
                                  usualWalls(heightM, unitFromHash(hashCombine(seed, 0))));
  const std::string roofMaterial = tags.word({"roof_material"});
  const Palette usualRoofs = !pitchedRoof ? Palette(kFlatRoof) : heightM < 30 ? Palette(kRoofTiles) : Palette(kMetal);
  // A concrete roof is seldom bare.
  const Palette roofs = roofMaterial == "concrete" ? Palette(kFlatRoof) : paletteOf(roofMaterial, usualRoofs);

  BuildingStyle style;
  style.wall = tags.colour({"building_colour", "building_color", "facade_color", "colour", "color"})
                   .value_or(pick(walls, hashCombine(seed, 1)));
  style.roof = tags.colour({"roof_colour", "roof_color"})
                   .value_or(roofs.data() == walls.data() ? style.wall : pick(roofs, hashCombine(seed, 2)));
  if (walls.data() == kGlass) {
    style.facade = 3;
  } else if (heightM >= 20) {
    style.facade = (walls.data() == kConcrete || walls.data() == kMetal ? 1 : 0) + hashCombine(seed, 3) % 2;
  }
  return style;
}

}  // namespace farside
