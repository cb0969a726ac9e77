#include "ground/raster_grid.h"

#include <algorithm>
#include <cmath>
#include <limits>

#include "space/ellipsoid.h"

namespace farside {
namespace {

constexpr int kExtentSteps = 64;

bool isKnown(const glm::dvec2& point) { return std::isfinite(point.x) && std::isfinite(point.y); }

double wrapped(double longitudeDeg) { return longitudeDeg - 360 * std::floor((longitudeDeg + 180) / 360); }

}  // namespace

RasterGrid::RasterGrid(std::shared_ptr<const RasterFile> file, const std::array<double, 6>& geotransform,
                       double radiusM)
    : file_(std::move(file)),
      size_(file_->facts().size),
      origin_(geotransform[0], geotransform[3]),
      mapFromGrid_(geotransform[1], geotransform[4], geotransform[2], geotransform[5]) {
  if (!std::isnormal(glm::determinant(mapFromGrid_)) || !isKnown(origin_)) {
    throw Error("", "its georeferencing gives its texels no size; correct it with gdal_edit");
  }
  findPeriod();
  gridFromMap_ = glm::inverse(mapFromGrid_);
  middleX_ = (origin_ + mapFromGrid_ * (0.5 * glm::dvec2(size_))).x;
  findTexelSize(radiusM);
  findExtent();
}

void RasterGrid::findPeriod() {
  std::array<glm::dvec2, 6> points{{{10, 0}, {100, 0}, {-170, 0}, {10, 45}, {10, 90}, {10, -90}}};
  file_->project(points);
  // One of the two steps may cross the projection's own seam.
  const double quarter = std::min(std::abs(points[1].x - points[0].x), std::abs(points[2].x - points[1].x));
  const bool isCylindrical = std::abs(points[3].x - points[0].x) + std::abs(points[1].y - points[0].y) < 1e-9 * quarter;
  if (isCylindrical) {
    period_ = 4 * quarter;
  } else if (!file_->facts().crs.isProjected && std::abs(quarter - 90) < 1) {
    period_ = 360;
  }
  if (period_ == 0 || mapFromGrid_[0].y != 0 || mapFromGrid_[1].x != 0) return;

  // A header's rounded texel size may leave the grid a fraction of a texel short, or long.
  const double columns = std::round(period_ / std::abs(mapFromGrid_[0].x));
  wraps_ = columns >= 1 && columns <= size_.x;
  if (wraps_) {
    size_.x = static_cast<int>(columns);
    mapFromGrid_[0].x = std::copysign(period_ / columns, mapFromGrid_[0].x);
  }
  for (const glm::dvec2& pole : {points[4], points[5]}) {
    const double row = (pole.y - origin_.y) / mapFromGrid_[1].y;
    for (int end = 0; end < 2; ++end) {
      if (!(std::abs(row - end * size_.y) < 0.6)) continue;
      endsAtPole_[end] = true;
      poleRows_[end] = row;
    }
  }
}

void RasterGrid::findTexelSize(double radiusM) {
  const glm::dvec2 middle = 0.5 * glm::dvec2(size_);
  const auto places = placesOf({middle, middle + glm::dvec2(0.01, 0), middle + glm::dvec2(0, 0.01)});
  if (!std::ranges::all_of(places, isKnown) || std::abs(places[0].y) > 90.001) {
    throw Error("", "its coordinates lie outside its coordinate system; check that it names the right one");
  }
  const auto up = [&](int i) { return upAt({glm::radians(places[i].y), glm::radians(places[i].x)}); };
  texelM_ = 100 * radiusM * std::max(glm::distance(up(0), up(1)), glm::distance(up(0), up(2)));
}

void RasterGrid::findExtent() {
  std::vector<glm::dvec2> positions;
  for (int row = 0; row <= kExtentSteps; ++row) {
    for (int column = 0; column <= kExtentSteps; ++column) {
      positions.push_back(glm::dvec2(column, row) * glm::dvec2(size_) / double{kExtentSteps});
    }
  }
  const std::vector<glm::dvec2> places = placesOf(std::move(positions));
  // Its corners are off the map, as those of a map of the whole body can be.
  if (!std::ranges::all_of(places, isKnown)) return;

  std::vector<double> longitudes(places.size());
  std::ranges::transform(places, longitudes.begin(), [](const glm::dvec2& place) { return wrapped(place.x); });
  std::ranges::sort(longitudes);
  GeoBox box{longitudes.front(), 90, longitudes.back(), -90};
  for (std::size_t i = 1; i < longitudes.size(); ++i) {
    if (longitudes[i - 1] + 360 - longitudes[i] >= box.eastDeg - box.westDeg) continue;
    box.westDeg = longitudes[i];
    box.eastDeg = longitudes[i - 1] + 360;
  }
  for (const glm::dvec2& place : places) {
    box.southDeg = std::min(box.southDeg, place.y);
    box.northDeg = std::max(box.northDeg, place.y);
  }
  bool goesRound = wraps_ || box.eastDeg - box.westDeg > 360 - 400.0 / kExtentSteps;
  if (period_ == 0 || file_->facts().crs.isProjected) {
    // The edges bulge between the samples.
    const glm::dvec2 padDeg = 1e-3 * glm::dvec2(box.eastDeg - box.westDeg, box.northDeg - box.southDeg);
    const double westDeg = wrapped(box.westDeg - padDeg.x);
    box = {westDeg, box.southDeg - padDeg.y, westDeg + box.eastDeg - box.westDeg + 2 * padDeg.x,
           box.northDeg + padDeg.y};
  }
  const auto poles = positionsOf(std::array<glm::dvec2, 2>{{{places[0].x, -90}, {places[0].x, 90}}});
  if (depthOf(poles[0]) >= 0) box.southDeg = -90;
  if (depthOf(poles[1]) >= 0) box.northDeg = 90;
  if (period_ == 0 && (depthOf(poles[0]) >= 0 || depthOf(poles[1]) >= 0)) goesRound = true;
  extent_ = {goesRound ? -180 : box.westDeg, std::max(box.southDeg, -90.0), goesRound ? 180 : box.eastDeg,
             std::min(box.northDeg, 90.0)};
}

std::vector<glm::dvec2> RasterGrid::placesOf(std::vector<glm::dvec2> positions) const {
  for (glm::dvec2& point : positions) point = origin_ + mapFromGrid_ * point;
  file_->unproject(positions);
  return positions;
}

std::vector<glm::dvec2> RasterGrid::positionsOf(std::span<const glm::dvec2> placesDeg) const {
  std::vector<glm::dvec2> points(placesDeg.begin(), placesDeg.end());
  if (period_ == 0) {
    // A projection is costly, and may fold far places back onto the raster.
    for (glm::dvec2& place : points) {
      if (!extent_.touches({place.x, place.y, place.x, place.y})) place = glm::dvec2(NAN);
    }
  }
  file_->project(points);
  for (glm::dvec2& point : points) {
    if (period_ != 0 && std::abs(point.x - middleX_) > period_ / 2) {
      point.x -= period_ * std::round((point.x - middleX_) / period_);
    }
    point = gridFromMap_ * (point - origin_);
  }
  return points;
}

double RasterGrid::depthOf(const glm::dvec2& position) const {
  if (!isKnown(position)) return NAN;
  double depth = wraps_ ? std::numeric_limits<double>::max() : std::min(position.x, size_.x - position.x);
  if (!endsAtPole_[0]) depth = std::min(depth, position.y);
  if (!endsAtPole_[1]) depth = std::min(depth, size_.y - position.y);
  return depth;
}

}  // namespace farside
