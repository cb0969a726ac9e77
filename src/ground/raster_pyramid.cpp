#include "ground/raster_pyramid.h"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "formats/mipmaps.h"

namespace farside {
namespace {

/// How many blocks are cut from a strip at once, since all of it is decoded for any one.
constexpr int kRunBlocks = 32;

// Texels are averaged as their values times their cover, and the cover.
glm::dvec2 weighted(const HeightTexel& texel) { return {double{texel.heightM} * texel.cover, texel.cover}; }

HeightTexel meanOf(const glm::dvec2& sum) {
  return sum.y > 0 ? HeightTexel{static_cast<float>(sum.x / sum.y), static_cast<float>(sum.y)} : HeightTexel{};
}

const std::array<float, 256> kLinearFromSrgb = [] {
  std::array<float, 256> table{};
  for (std::size_t code = 0; code < table.size(); ++code) table[code] = decodeSrgb(static_cast<std::uint8_t>(code));
  return table;
}();

glm::vec4 weighted(const glm::u8vec4& color) {
  return glm::vec4(kLinearFromSrgb[color.r], kLinearFromSrgb[color.g], kLinearFromSrgb[color.b], 1) *
         static_cast<float>(color.a);
}

glm::u8vec4 meanOf(const glm::vec4& sum) {
  if (sum.a <= 0) return glm::u8vec4(0);
  const glm::vec4 linear = glm::min(sum / sum.a, 1.0F);
  return {encodeSrgb(linear.r), encodeSrgb(linear.g), encodeSrgb(linear.b), std::lrint(sum.a)};
}

/// The texels of the finer level that one of the coarser covers, along one axis, and the share of each.
struct Footprint {
  std::array<int, 4> texels{};
  std::array<double, 4> shares{};
  int count = 0;
};

std::vector<Footprint> footprintsOf(int first, int count, int size, int finerSize) {
  std::vector<Footprint> footprints(count);
  for (int i = 0; i < count; ++i) {
    // In units that both sizes divide.
    const std::int64_t from = std::int64_t{first + i} * finerSize;
    const std::int64_t to = from + finerSize;
    Footprint& footprint = footprints[i];
    for (std::int64_t texel = from / size; texel * size < to; ++texel) {
      const std::int64_t overlap = std::min(to, (texel + 1) * size) - std::max(from, texel * size);
      footprint.texels[footprint.count] = static_cast<int>(texel);
      footprint.shares[footprint.count++] = static_cast<double>(overlap) / finerSize;
    }
  }
  return footprints;
}

}  // namespace

template <class Texel>
RasterPyramid<Texel>::RasterPyramid(const OpenRaster& raster, Read read) : raster_(raster), read_(std::move(read)) {
  const RasterFacts& facts = raster.file->facts();
  const glm::ivec2 full = raster.grid.size();
  // Overviews span any repeated columns too, and one of those shifts them by under half a texel.
  const int overviews = facts.size.x - full.x <= 1 ? static_cast<int>(facts.overviews.size()) : 0;
  levels_.push_back({.size = full, .isInFile = true});
  for (glm::ivec2 size = full; size.x > 2 || size.y > 2; size = levels_.back().size) {
    Level level{.size = size - size / 2};
    for (int i = 0; i < overviews && !level.isInFile; ++i) {
      const glm::dvec2 offered = facts.overviews[i];
      if (glm::any(glm::lessThan(offered, glm::max(0.45 * glm::dvec2(size), 2.0)))) continue;
      if (glm::any(glm::greaterThan(offered, 0.8 * glm::dvec2(size)))) continue;
      level = {.size = facts.overviews[i], .isInFile = true, .overview = i};
    }
    level.scale = glm::dvec2(level.size) / glm::dvec2(full);
    levels_.push_back(level);
  }
}

template <class Texel>
int RasterPyramid<Texel>::levelFor(double spacingM) const {
  const double scale = std::numbers::sqrt2 * raster_.grid.texelM() / spacingM;
  const auto isCoarseEnough = [&](const Level& level) { return std::min(level.scale.x, level.scale.y) <= scale; };
  if (spacingM <= 0) return 0;
  return static_cast<int>(std::find_if(levels_.begin(), levels_.end() - 1, isCoarseEnough) - levels_.begin());
}

template <class Texel>
Texel RasterPyramid<Texel>::Reader::texelAt(int level, glm::ivec2 texel) {
  const glm::ivec2 size = pyramid_.levels_[level].size;
  if (pyramid_.raster_.grid.wraps()) texel.x = (texel.x % size.x + size.x) % size.x;
  texel = glm::clamp(texel, glm::ivec2(0), size - 1);
  const Block& block = blockAt(level, texel);
  return block.texels[texel.y % kSide * block.width + texel.x % kSide];
}

template <class Texel>
auto RasterPyramid<Texel>::blockFor(Survey& survey, glm::ivec3 address) const -> BlockPtr {
  BlockPtr block = findOrMake(survey, address);
  if (!block) return blankBlock(address);
  if (block->problem && std::ranges::count(survey.missing, block->problem->where, &Problem::where) == 0) {
    survey.missing.push_back(*block->problem);
  }
  return block;
}

template <class Texel>
auto RasterPyramid<Texel>::findOrMake(const Survey& survey, glm::ivec3 address) const -> BlockPtr {
  if (survey.isCancelled != nullptr && *survey.isCancelled) return nullptr;
  return std::static_pointer_cast<const Block>(raster_.cache->findOrMake(
      keyOf(address), [&] { return levels_[address.z].isInFile ? load(address) : average(survey, address); }));
}

template <class Texel>
auto RasterPyramid<Texel>::blankBlock(glm::ivec3 address) const -> std::shared_ptr<Block> {
  const glm::ivec2 size = glm::min(levels_[address.z].size - glm::ivec2(address) * kSide, kSide);
  auto block = std::make_shared<Block>();
  block->width = size.x;
  block->texels.resize(static_cast<std::size_t>(size.x) * size.y);
  block->bytes = sizeof(Block) + block->texels.size() * sizeof(Texel);
  return block;
}

template <class Texel>
auto RasterPyramid<Texel>::readRun(glm::ivec3 first, int count) const -> std::vector<BlockPtr> {
  const Level& level = levels_[first.z];
  const glm::ivec2 corner = glm::ivec2(first) * kSide;
  const glm::ivec2 size = glm::min(level.size - corner, glm::ivec2(count, 1) * kSide);
  const Result<std::vector<Texel>> texels = read_({level.overview, corner, size});
  std::vector<BlockPtr> run;
  for (int i = 0; i * kSide < size.x; ++i) {
    const glm::ivec3 address = first + glm::ivec3(i, 0, 0);
    const std::shared_ptr<Block> block = blankBlock(address);
    if (!texels) block->problem = {Problem::Severity::Error, raster_.name, texels.error().message()};
    for (int y = 0; texels && y < size.y; ++y) {
      std::copy_n(&(*texels)[y * size.x + i * kSide], block->width, &block->texels[y * block->width]);
    }
    raster_.cache->put(keyOf(address), block);
    run.push_back(block);
  }
  return run;
}

template <class Texel>
auto RasterPyramid<Texel>::load(glm::ivec3 address) const -> BlockPtr {
  const RasterFacts& facts = raster_.file->facts();
  if (address.z > 0 || !facts.isStriped) return readRun(address, 1)[0];

  const std::scoped_lock lock(reading_[facts.isSequential ? 0 : address.y % reading_.size()]);
  if (auto block = raster_.cache->find(keyOf(address))) return std::static_pointer_cast<const Block>(block);
  const int count = facts.isSequential ? divideUp(levels_[0].size.x, kSide) : kRunBlocks;
  const int first = address.x - address.x % count;
  if (facts.isSequential) {
    // The rows on the way are decoded in any case.
    for (int row = nextRow_; row < address.y; ++row) readRun({0, row, 0}, count);
    nextRow_ = address.y + 1;
  }
  return readRun({first, address.y, 0}, count)[address.x - first];
}

template <class Texel>
auto RasterPyramid<Texel>::average(const Survey& survey, glm::ivec3 address) const -> BlockPtr {
  using Sum = decltype(weighted(Texel{}));
  const std::shared_ptr<Block> block = blankBlock(address);
  const glm::ivec2 size = levels_[address.z].size;
  const glm::ivec2 finerSize = levels_[address.z - 1].size;
  const int height = static_cast<int>(block->texels.size()) / block->width;
  const std::vector<Footprint> columns = footprintsOf(address.x * kSide, block->width, size.x, finerSize.x);
  const std::vector<Footprint> rows = footprintsOf(address.y * kSide, height, size.y, finerSize.y);
  const auto lastOf = [](const Footprint& footprint) { return footprint.texels[footprint.count - 1]; };

  const glm::ivec2 first = glm::ivec2(columns.front().texels[0], rows.front().texels[0]) / kSide;
  const glm::ivec2 count = glm::ivec2(lastOf(columns.back()), lastOf(rows.back())) / kSide - first + 1;
  std::vector<BlockPtr> parts;
  for (int i = 0; i < count.x * count.y; ++i) {
    const BlockPtr part = findOrMake(survey, {first + glm::ivec2(i % count.x, i / count.x), address.z - 1});
    if (!part) return nullptr;
    if (part->problem) block->problem = part->problem;
    parts.push_back(part);
  }
  block->cost = 4 * parts[0]->cost;

  std::vector<Sum> sums(count.x * kSide);
  for (int y = 0; y < height; ++y) {
    std::ranges::fill(sums, Sum(0));
    for (int tap = 0; tap < rows[y].count; ++tap) {
      const int row = rows[y].texels[tap];
      const auto share = static_cast<Sum::value_type>(rows[y].shares[tap]);
      for (int i = 0; i < count.x; ++i) {
        const Block& part = *parts[(row / kSide - first.y) * count.x + i];
        const Texel* texels = &part.texels[row % kSide * part.width];
        for (int x = 0; x < part.width; ++x) sums[i * kSide + x] += weighted(texels[x]) * share;
      }
    }
    for (int x = 0; x < block->width; ++x) {
      Sum sum(0);
      for (int tap = 0; tap < columns[x].count; ++tap) {
        sum += sums[columns[x].texels[tap] - first.x * kSide] * static_cast<Sum::value_type>(columns[x].shares[tap]);
      }
      block->texels[y * block->width + x] = meanOf(sum);
    }
  }
  return block;
}

template class RasterPyramid<HeightTexel>;
template class RasterPyramid<glm::u8vec4>;

}  // namespace farside
