#include "ground/shore_field.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "core/units.h"
#include "ground/splines.h"

namespace farside {
namespace {

constexpr int kFinestNodesPerDeg = 1024;
constexpr std::array kDrawingOfLevel = {0, 0, 0, 0, 1, 1, 2, 2, 2, 3, 3};
constexpr int kTileCells = 64;
/// With what the spline needs: one before and two after.
constexpr int kTileNodes = kTileCells + 3;
constexpr std::size_t kRecentTiles = 768;
/// Beyond these there is only Antarctica, and the Arctic Ocean.
constexpr glm::dvec2 kShoreLatitudesDeg(-79, 84);

double nodesPerDeg(int level) { return std::ldexp(kFinestNodesPerDeg, -level); }

/// Draws shores into a tile. Points are in nodes from its south-west one, and are exact in doubles.
class TileSketch {
 public:
  TileSketch(int level, const glm::ivec2& address)
      : level_(level),
        drawing_(kShoreDrawings[kDrawingOfLevel[level]]),
        nodesPerUnit_(nodesPerDeg(level) / drawing_.unitsPerDeg),
        reach_(ShoreField::reachM(level) / ShoreField::nodeM(level)),
        originNodes_(glm::dvec2(180, 90) * nodesPerDeg(level) - glm::dvec2(address * kTileCells - 1)),
        squares_(std::size_t{kTileNodes} * kTileNodes, static_cast<float>(reach_ * reach_)),
        flips_(squares_.size()) {
    for (int row = 0; row < kTileNodes; ++row) {
      widths_[row] = static_cast<float>(std::max(0.05, std::cos(radiansFromDegrees(latitudeDeg(row)))));
      rowBands_[row] = drawing_.bandAt(latitudeDeg(row));
    }
    margin_ = {reach_ / std::min(widths_.front(), widths_.back()), reach_};
  }

  void draw(const ShoreLines& lines) {
    const int last = drawing_.bandAt(latitudeDeg(kTileNodes + reach_));
    for (band_ = drawing_.bandAt(latitudeDeg(-reach_)); band_ <= last; ++band_) {
      const ShoreBand& band = lines.band(kDrawingOfLevel[level_], band_);
      for (const int turn : {-1, 0, 1}) {
        const glm::dvec2 origin = originNodes_ + glm::dvec2(turn * 360 * nodesPerDeg(level_), 0);
        if (origin.x + 180 * nodesPerDeg(level_) < -margin_.x) continue;
        if (origin.x - 180 * nodesPerDeg(level_) > kTileNodes + margin_.x) continue;
        for (const ShoreBand::Stretch& stretch : band.stretches) drawStretch(band, stretch, origin);
      }
    }
  }

  ShoreField::Tile finish() {
    const auto nodeM = static_cast<float>(ShoreField::nodeM(level_));
    for (std::size_t row = 0; row < kTileNodes; ++row) {
      bool isLand = false;
      for (std::size_t i = row * kTileNodes; i < (row + 1) * kTileNodes; ++i) {
        isLand = isLand != (flips_[i] != 0);
        squares_[i] = std::sqrt(squares_[i]) * (isLand ? -nodeM : nodeM);
      }
    }
    const bool isEven = std::ranges::adjacent_find(squares_, std::not_equal_to()) == squares_.end();
    return isEven ? ShoreField::Tile{squares_[0]} : std::move(squares_);
  }

 private:
  double latitudeDeg(double row) const { return (row - originNodes_.y) / nodesPerDeg(level_); }

  /// A side that only closes a ring, along the antimeridian or to the south pole.
  bool isCut(const glm::ivec2& a, const glm::ivec2& b) const {
    return (a.x == b.x && std::abs(a.x) == 180 * drawing_.unitsPerDeg) ||
           std::min(a.y, b.y) == -90 * drawing_.unitsPerDeg;
  }

  void drawStretch(const ShoreBand& band, const ShoreBand::Stretch& stretch, const glm::dvec2& origin) {
    const auto inTile = [&](const glm::ivec2& point) { return glm::dvec2(point) * nodesPerUnit_ + origin; };
    const glm::dvec2 least = inTile(stretch.least) - margin_;
    const glm::dvec2 most = inTile(stretch.most) + margin_;
    if (least.x > kTileNodes || least.y > kTileNodes || most.y < 0) return;

    const auto points = std::span(band.points).subspan(stretch.first, stretch.count);
    const auto middle = [&](std::size_t side) { return (inTile(points[side]) + inTile(points[side + 1])) / 2.0; };
    glm::dvec2 pen = middle(0);
    if (most.x < 0) {
      cross(pen, middle(points.size() - 2));
      return;
    }
    const auto lineTo = [&](const glm::dvec2& point, bool isShore) {
      cross(pen, point);
      if (isShore) measure(pen, point);
      pen = point;
    };
    for (std::size_t i = 1; i + 1 < points.size(); ++i) {
      const glm::dvec2 corner = inTile(points[i]);
      const bool isShoreBefore = !isCut(points[i - 1], points[i]);
      const bool isShoreAfter = !isCut(points[i], points[i + 1]);
      if (level_ < 2 && isShoreBefore && isShoreAfter) {
        // Seen from near, a corner becomes a parabola.
        const auto towards = [&](const glm::dvec2& end) {
          constexpr double kBendM = 350;
          return glm::mix(corner, end, std::min(1.0, kBendM / ShoreField::nodeM(level_) / glm::distance(corner, end)));
        };
        const glm::dvec2 from = towards(middle(i - 1));
        const glm::dvec2 to = towards(middle(i));
        for (const double t : {0.0, 0.33, 0.67, 1.0}) {
          lineTo(glm::mix(glm::mix(from, corner, t), glm::mix(corner, to, t), t), true);
        }
      } else {
        lineTo(corner, isShoreBefore);
      }
      // The next corner's line carries straight on through the middle of the side.
      if (i + 2 == points.size()) lineTo(middle(i), isShoreAfter);
    }
  }

  /// Swaps land and water to the east of a line, in the band's own rows.
  void cross(const glm::dvec2& a, const glm::dvec2& b) {
    const int end = firstNodeFrom(std::max(a.y, b.y));
    for (int row = firstNodeFrom(std::min(a.y, b.y)); row < end; ++row) {
      const int column = firstNodeFrom(a.x + (b.x - a.x) * (row - a.y) / (b.y - a.y));
      if (rowBands_[row] == band_ && column < kTileNodes) flips_[row * kTileNodes + column] ^= 1;
    }
  }

  void measure(const glm::dvec2& a, const glm::dvec2& b) {
    if (a == b) return;
    const glm::dvec2 least = glm::min(a, b) - margin_;
    const glm::dvec2 most = glm::max(a, b) + margin_;
    const int first = firstNodeFrom(least.x);
    const int end = firstNodeFrom(most.x);
    const int endRow = first < end ? firstNodeFrom(most.y) : 0;
    for (int row = firstNodeFrom(least.y); row < endRow; ++row) {
      const float width = widths_[row];
      const glm::vec2 side((b.x - a.x) * width, b.y - a.y);
      const glm::vec2 perSide = side / std::max(glm::dot(side, side), 1e-12F);
      glm::vec2 node((first - a.x) * width, row - a.y);
      for (int i = row * kTileNodes + first; i < row * kTileNodes + end; ++i, node.x += width) {
        const glm::vec2 gap = node - side * std::min(std::max(glm::dot(node, perSide), 0.0F), 1.0F);
        squares_[i] = std::min(squares_[i], glm::dot(gap, gap));
      }
    }
  }

  static int firstNodeFrom(double at) { return static_cast<int>(std::ceil(std::clamp<double>(at, 0, kTileNodes))); }

  int level_;
  ShoreDrawing drawing_;
  double nodesPerUnit_;
  double reach_;
  /// Where 0° N 0° E is.
  glm::dvec2 originNodes_;
  /// The reach, in columns and rows.
  glm::dvec2 margin_{};
  /// Of each row's cells, over their height.
  std::array<float, kTileNodes> widths_{};
  std::array<int, kTileNodes> rowBands_{};
  int band_ = 0;
  /// Of each node's distance.
  std::vector<float> squares_;
  Bytes flips_;
};

}  // namespace

int ShoreField::levelFor(double spacingM) {
  const auto level = static_cast<int>(std::lround(std::log2(std::max(1.0, spacingM / nodeM(0)))));
  return std::min<int>(level, kDrawingOfLevel.size() - 1);
}

double ShoreField::nodeM(int level) { return kEarthMetresPerDeg / nodesPerDeg(level); }

double ShoreField::reachM(int level) { return std::max(3500.0, 4 * nodeM(level)); }

std::shared_ptr<const ShoreField::Tile> ShoreField::tile(int level, const glm::ivec2& address) const {
  const std::uint64_t key = (static_cast<std::uint64_t>(level) << 16 | address.y) << 16 | address.x;
  std::unique_lock lock(mutex_);
  if (const auto found = recent_.find(key); found != recent_.end()) return found->second;
  std::shared_ptr<const Tile> tile;
  if (const auto found = older_.find(key); found != older_.end()) {
    tile = found->second;
  } else {
    lock.unlock();
    TileSketch sketch(level, address);
    sketch.draw(lines_);
    tile = std::make_shared<const Tile>(sketch.finish());
    lock.lock();
  }
  if (recent_.size() >= kRecentTiles) older_ = std::exchange(recent_, {});
  recent_[key] = tile;
  return tile;
}

ShoreField::Reader::Reader(const ShoreField& field, int level)
    : field_(field),
      level_(level),
      nodesPerDeg_(nodesPerDeg(level)),
      reachM_(static_cast<float>(reachM(level))),
      shoreLatitudesDeg_(kShoreLatitudesDeg + glm::dvec2(-1, 1) * (reachM_ / kEarthMetresPerDeg + 1 / nodesPerDeg_)) {}

float ShoreField::Reader::offshoreM(const glm::dvec2& placeDeg) {
  // Tiles are slivers near the poles, and a survey there would cross thousands.
  if (placeDeg.y < shoreLatitudesDeg_[0]) return -reachM_;
  if (placeDeg.y > shoreLatitudesDeg_[1]) return reachM_;

  const glm::dvec2 at = (placeDeg + glm::dvec2(180, 90)) * nodesPerDeg_;
  const glm::ivec2 cell = glm::max(glm::ivec2(at), 0);
  if (const glm::ivec2 address = cell / kTileCells; address != address_) {
    tile_ = field_.tile(level_, address);
    address_ = address;
  }
  if (tile_->size() == 1) return tile_->front();

  const glm::vec2 share = at - glm::dvec2(cell);
  std::array<const float*, 4> rows{};
  for (std::size_t i = 0; i < 4; ++i) rows[i] = tile_->data() + (cell.y % kTileCells + i) * kTileNodes;
  return weighNodes(rows, cell.x % kTileCells, bSplineWeights(share.x), bSplineWeights(share.y));
}

}  // namespace farside
