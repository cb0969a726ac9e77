#include "ground/shore_lines.h"

#include <algorithm>
#include <cmath>

namespace farside {
namespace {

// A part of the file is a band: the number of runs, each run's count of points, and then the steps from each point to
// the next. A count is negative for a whole ring.
constexpr std::uint32_t kStretchCorners = 16;

struct Run {
  ShoreRing points;
  bool isRing = false;
};

void addRuns(const ShoreRing& ring, const ShoreDrawing& drawing, std::vector<std::vector<Run>>& bands) {
  const std::size_t size = ring.size();
  const auto bandOf = [&](std::size_t i) { return drawing.bandAt(1.0 * ring[i % size].y / drawing.unitsPerDeg); };
  std::vector<std::size_t> nextCorners(bands.size());
  for (std::size_t i = 1; i <= size; ++i) {
    const auto [south, north] = std::minmax({bandOf(i - 1), bandOf(i), bandOf(i + 1)});
    for (int band = south; band <= north; ++band) {
      if (nextCorners[band] != i) bands[band].push_back({{ring[i - 1], ring[i % size]}});
      nextCorners[band] = i + 1;
      Run& run = bands[band].back();
      run.points.push_back(ring[(i + 1) % size]);
      if (run.points.size() == size + 2) run = {ring, true};
    }
  }
}

Pack::Part encodeBand(std::vector<Run> runs) {
  std::ranges::stable_sort(runs, {}, [](const Run& run) { return run.points[0].x; });
  Pack::Part part = {static_cast<int>(runs.size())};
  for (const Run& run : runs) part.push_back(static_cast<int>(run.points.size()) * (run.isRing ? -1 : 1));
  glm::ivec2 last(0);
  for (const Run& run : runs) {
    for (const glm::ivec2& point : run.points) {
      part.insert(part.end(), {point.x - last.x, point.y - last.y});
      last = point;
    }
  }
  return part;
}

ShoreBand decodeBand(const Pack::Part& part) {
  ShoreBand band;
  glm::ivec2 point(0);
  std::size_t next = part[0] + 1;
  for (const int count : std::span(part).subspan(1, part[0])) {
    const auto start = static_cast<std::uint32_t>(band.points.size());
    for (int i = 0; i < std::abs(count); ++i, next += 2) {
      point += glm::ivec2(part[next], part[next + 1]);
      band.points.push_back(point);
    }
    if (count < 0) band.points.insert(band.points.end(), {band.points[start], band.points[start + 1]});

    const auto end = static_cast<std::uint32_t>(band.points.size());
    for (std::uint32_t first = start; first + 2 < end; first += kStretchCorners) {
      ShoreBand::Stretch stretch{band.points[first], band.points[first], first,
                                 std::min(kStretchCorners + 2, end - first)};
      for (const glm::ivec2& corner : std::span(band.points).subspan(first, stretch.count)) {
        stretch.least = glm::min(stretch.least, corner);
        stretch.most = glm::max(stretch.most, corner);
      }
      band.stretches.push_back(stretch);
    }
  }
  return band;
}

}  // namespace

int ShoreDrawing::bandAt(double latitudeDeg) const {
  return std::clamp(static_cast<int>(std::floor((latitudeDeg + 90) / bandDeg)), 0, bands() - 1);
}

void ShoreLines::write(const std::filesystem::path& path, std::span<const std::vector<ShoreRing>> drawings) {
  std::vector<Pack::Part> parts;
  for (std::size_t i = 0; i < drawings.size(); ++i) {
    std::vector<std::vector<Run>> bands(kShoreDrawings.at(i).bands());
    for (const ShoreRing& ring : drawings[i]) addRuns(ring, kShoreDrawings[i], bands);
    for (std::vector<Run>& runs : bands) parts.push_back(encodeBand(std::move(runs)));
  }
  Pack::write(path, parts);
}

const ShoreBand& ShoreLines::band(int drawing, int index) const {
  for (int finer = 0; finer < drawing; ++finer) index += kShoreDrawings[finer].bands();
  return bands_.at(index, [&] { return decodeBand(pack_.part(index)); });
}

bool ShoreLines::touch(const GeoBox& box) const {
  const ShoreDrawing& finest = kShoreDrawings[0];
  if (box.northDeg - box.southDeg > finest.bandDeg) return true;
  const glm::dvec2 least = glm::dvec2(box.westDeg, box.southDeg) * (1.0 * finest.unitsPerDeg);
  const glm::dvec2 most = glm::dvec2(box.eastDeg, box.northDeg) * (1.0 * finest.unitsPerDeg);
  const bool wraps = box.westDeg <= -180 || box.eastDeg >= 180;
  const double turn = (box.eastDeg >= 180 ? 360.0 : -360.0) * finest.unitsPerDeg;
  const auto touches = [&](const glm::ivec2& a, const glm::ivec2& b) {
    const auto overlaps = [&](int axis, double shift) {
      return std::min(a[axis], b[axis]) + shift <= most[axis] && std::max(a[axis], b[axis]) + shift >= least[axis];
    };
    return (overlaps(0, 0) || (wraps && overlaps(0, turn))) && overlaps(1, 0);
  };
  for (int index = finest.bandAt(box.southDeg); index <= finest.bandAt(box.northDeg); ++index) {
    const ShoreBand& shores = band(0, index);
    for (const ShoreBand::Stretch& stretch : shores.stretches) {
      if (!touches(stretch.least, stretch.most)) continue;
      const auto points = std::span(shores.points).subspan(stretch.first, stretch.count);
      if (std::ranges::adjacent_find(points, touches) != points.end()) return true;
    }
  }
  return false;
}

}  // namespace farside
