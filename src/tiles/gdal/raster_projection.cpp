#include "tiles/gdal/raster_projection.h"

#include <fmt/format.h>

#include <cmath>

namespace farside::gdal {
namespace {

std::string textOf(const char* text) { return text != nullptr ? text : ""; }

bool hasAxis(OGRSpatialReferenceH crs, OGRAxisOrientation wanted) {
  for (int axis = 0; axis < OSRGetAxesCount(crs); ++axis) {
    OGRAxisOrientation orientation = OAO_Other;
    OSRGetAxis(crs, nullptr, axis, &orientation);
    if (orientation == wanted) return true;
  }
  return false;
}

void readVertical(OGRSpatialReferenceH crs, RasterCrs& facts) {
  if (OSRIsCompound(crs) != 0) {
    // GeoTIFF 1.0 could give heights above the ellipsoid only as a vertical system of that name.
    const std::string name = textOf(OSRGetAttrValue(crs, "VERT_CS", 0)) + textOf(OSRGetAttrValue(crs, "VERT_DATUM", 0));
    facts.datum = name.contains("llipsoid") ? HeightDatum::Ellipsoid : HeightDatum::Sea;
    facts.verticalUnitM = OSRGetTargetLinearUnits(crs, "VERT_CS", nullptr) * (hasAxis(crs, OAO_Down) ? -1 : 1);
  } else if (OSRGetAxesCount(crs) == 3) {
    facts.datum = HeightDatum::Ellipsoid;
  }
}

double stretched(double latitudeDeg, double stretch) {
  return stretch == 1 ? latitudeDeg : glm::degrees(std::atan(stretch * std::tan(glm::radians(latitudeDeg))));
}

bool transform(OGRCoordinateTransformationH transformation, std::span<glm::dvec2> points) {
  std::vector<double> xs(points.size());
  std::vector<double> ys(points.size());
  std::vector<int> succeeded(points.size());
  for (std::size_t i = 0; i < points.size(); ++i) {
    xs[i] = points[i].x;
    ys[i] = points[i].y;
  }
  if (transformation != nullptr) {
    OCTTransformEx(transformation, static_cast<int>(points.size()), xs.data(), ys.data(), nullptr, succeeded.data());
  }
  for (std::size_t i = 0; i < points.size(); ++i) {
    points[i] = succeeded[i] != 0 ? glm::dvec2(xs[i], ys[i]) : glm::dvec2(NAN);
  }
  return transformation != nullptr;
}

}  // namespace

RasterProjection::RasterProjection(OGRSpatialReferenceH crs) {
  if (crs == nullptr) return;
  facts_.name = textOf(OSRGetName(crs));
  // This is how GDAL reads a GeoTIFF in planetocentric degrees on an ellipsoid, for which the format has no model.
  if (OSRIsLocal(crs) != 0 && facts_.name.starts_with("GCS Name")) return;

  const auto untied = [&] {
    return Error("", fmt::format("its coordinate system, {:?}, is not tied to a place; export it in one that is, such "
                                 "as EPSG:4326",
                                 facts_.name));
  };
  if (OSRIsLocal(crs) != 0) throw untied();
  readVertical(crs, facts_);
  map_.reset(OSRClone(crs));
  OSRDemoteTo2D(map_.get(), nullptr);
  facts_.radiusM = OSRGetSemiMajor(crs, nullptr);
  facts_.isProjected = OSRIsProjected(crs) != 0;
  if (facts_.isProjected) facts_.unitM = OSRGetLinearUnits(map_.get(), nullptr);

  const bool onEarth = std::abs(facts_.radiusM - 6.37e6) < 5e4;
  globe_.reset(onEarth ? OSRNewSpatialReference(SRS_WKT_WGS84_LAT_LONG) : OSRCloneGeogCS(map_.get()));
  if (!onEarth && (facts_.name.contains("Ographic") || facts_.name.contains("lanetographic"))) {
    latitudeStretch_ = std::pow(facts_.radiusM / OSRGetSemiMinor(crs, nullptr), 2);
  }
  if (!onEarth && !facts_.isProjected) {
    eastSign_ = hasAxis(crs, OAO_West) ? -1 : 1;
    map_.reset();
    globe_.reset();
    return;
  }
  if (!globe_) throw untied();
  if (!onEarth && hasAxis(globe_.get(), OAO_West)) eastSign_ = -1;
  OSRSetAxisMappingStrategy(map_.get(), OAMS_TRADITIONAL_GIS_ORDER);
  OSRSetAxisMappingStrategy(globe_.get(), OAMS_TRADITIONAL_GIS_ORDER);
  const char* const loosely[] = {"IGNORE_DATA_AXIS_TO_SRS_AXIS_MAPPING=YES", nullptr};
  if (OSRIsSameEx(map_.get(), globe_.get(), loosely) != 0) {
    map_.reset();
    globe_.reset();
  } else if (!forward_.with([](void* transformation) { return transformation != nullptr; })) {
    throw untied();
  }
  facts_.isInDegrees = !map_;
}

RasterProjection::Transformation RasterProjection::connect(OGRSpatialReferenceH from, OGRSpatialReferenceH to) const {
  const std::scoped_lock lock(connecting_);
  return Transformation(OCTNewCoordinateTransformation(from, to));
}

void RasterProjection::project(std::span<glm::dvec2> points) const {
  for (glm::dvec2& point : points) point = {eastSign_ * point.x, stretched(point.y, latitudeStretch_)};
  if (!map_) return;
  const ErrorTrap quiet;
  forward_.with([&](void* transformation) { return transform(transformation, points); });
}

void RasterProjection::unproject(std::span<glm::dvec2> points) const {
  if (map_) {
    const ErrorTrap quiet;
    backward_.with([&](void* transformation) { return transform(transformation, points); });
  }
  for (glm::dvec2& point : points) point = {eastSign_ * point.x, stretched(point.y, 1 / latitudeStretch_)};
}

}  // namespace farside::gdal
