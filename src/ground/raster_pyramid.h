#pragma once

#include <array>

#include "ground/raster_cache.h"
#include "ground/raster_grid.h"

namespace farside {

struct HeightTexel {
  /// The mean of the data under it, or zero.
  float heightM = 0;
  /// The share of it that has data.
  float cover = 0;
};

/// What the sources of heights and of colours share.
struct OpenRaster {
  /// For messages.
  std::string name;
  std::shared_ptr<const RasterFile> file;
  RasterGrid grid;
  std::shared_ptr<RasterCache> cache;

  double spacingM(const GeoBox& box) const { return grid.extent().touches(box) ? grid.texelM() : INFINITY; }
};

/// A raster at sizes that about halve, down to two texels. Levels that the file lacks are averaged when first needed.
/// `Texel` is HeightTexel, or sRGB with straight alpha. Safe from any thread.
template <class Texel>
class RasterPyramid {
 public:
  using Read = std::function<Result<std::vector<Texel>>(const RasterWindow&)>;
  static constexpr int kSide = 256;

  struct Level {
    glm::ivec2 size{0};
    /// Its texels to one of the raster's.
    glm::dvec2 scale{1};
    bool isInFile = false;
    std::optional<int> overview;
  };

  struct Block : RasterBlock {
    int width = 0;
    std::vector<Texel> texels;
  };

  /// One survey's way in, which holds on to the last few blocks.
  class Reader {
   public:
    Reader(const RasterPyramid& pyramid, Survey& survey) : pyramid_(pyramid), survey_(survey) {}

    /// A square of texels from `first`, row by row. Past an edge it repeats the last, or wraps.
    template <int kCount>
    std::array<Texel, kCount * kCount> gather(int level, glm::ivec2 first) {
      std::array<Texel, kCount * kCount> texels;
      const glm::ivec2 size = pyramid_.levels_[level].size;
      const auto isInOneBlock = [](int from, int end) {
        return from >= 0 && from + kCount <= end && (from & (kSide - 1)) + kCount <= kSide;
      };
      if (isInOneBlock(first.x, size.x) && isInOneBlock(first.y, size.y)) {
        const Block& block = blockAt(level, first);
        const Texel* corner = &block.texels[(first.y & (kSide - 1)) * block.width + (first.x & (kSide - 1))];
        for (int y = 0; y < kCount; ++y) {
          for (int x = 0; x < kCount; ++x) texels[y * kCount + x] = corner[y * block.width + x];
        }
      } else {
        for (int i = 0; i < kCount * kCount; ++i)
          texels[i] = texelAt(level, first + glm::ivec2(i % kCount, i / kCount));
      }
      return texels;
    }

   private:
    struct Held {
      glm::ivec3 address{-1};
      std::shared_ptr<const Block> block;
    };

    const Block& blockAt(int level, glm::ivec2 texel) {
      const glm::ivec3 address(texel.x / kSide, texel.y / kSide, level);
      Held& held = held_[(address.x & 3) | (address.y & 3) << 2 | (level & 7) << 4];
      if (held.address != address) held = {address, pyramid_.blockFor(survey_, address)};
      return *held.block;
    }

    Texel texelAt(int level, glm::ivec2 texel);

    const RasterPyramid& pyramid_;
    Survey& survey_;
    std::array<Held, 128> held_;
  };

  /// `raster` must outlive this.
  RasterPyramid(const OpenRaster& raster, Read read);
  RasterPyramid(const RasterPyramid&) = delete;
  RasterPyramid& operator=(const RasterPyramid&) = delete;
  ~RasterPyramid() { raster_.cache->forget(this); }

  const std::vector<Level>& levels() const { return levels_; }
  /// The one whose texels are nearest to that size.
  int levelFor(double spacingM) const;

 private:
  using BlockPtr = std::shared_ptr<const Block>;

  /// By column, row and level. It is blank once the survey is cancelled.
  BlockPtr blockFor(Survey& survey, glm::ivec3 address) const;
  /// These two give null once the survey is cancelled.
  BlockPtr findOrMake(const Survey& survey, glm::ivec3 address) const;
  BlockPtr average(const Survey& survey, glm::ivec3 address) const;
  BlockPtr load(glm::ivec3 address) const;
  std::vector<BlockPtr> readRun(glm::ivec3 first, int count) const;
  std::shared_ptr<Block> blankBlock(glm::ivec3 address) const;
  RasterCache::Key keyOf(glm::ivec3 address) const { return {this, address.z, address.y, address.x}; }

  const OpenRaster& raster_;
  Read read_;
  std::vector<Level> levels_;
  /// For a file in strips, by row of blocks. A sequential file has one for all.
  mutable std::array<std::mutex, 16> reading_;
  /// The row of blocks that a sequential file has come to.
  mutable int nextRow_ = 0;
};

}  // namespace farside
