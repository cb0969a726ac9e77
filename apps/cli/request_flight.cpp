#include "cli/request_flight.h"

#include <fmt/format.h>

#include "cli/request_view.h"

namespace farside {
namespace {

constexpr double kUsualLegS = 12;

Request requestFor(const Waypoint& point, Request request) {
  if (point.body) request.setup.body = request.view.body = addressOf(*point.body, request.view.seed);
  // A place may be on any body.
  if (point.place && !point.body) request.setup.body.clear();
  request.place = point.place;
  request.at = point.at;
  request.isAboveGround = point.above == Waypoint::Above::Surface;
  if (point.look || point.target) {
    request.look = point.look;
    request.target = point.target;
  }
  request.hasFov |= point.verticalFovDeg.has_value();
  request.view.verticalFovDeg = point.verticalFovDeg.value_or(request.view.verticalFovDeg);
  if (point.time) request.time = point.time;
  if (point.date) request.date = point.date;
  applyPlace(request);
  return request;
}

}  // namespace

Path pathOf(Request& request) {
  if (request.pathFile.empty() == request.stops.empty() || request.stops.size() == 1) {
    throw UsageError("", "fly takes either --path FILE, or --from PLACE and --to PLACE");
  }
  Path path = request.pathFile.empty() ? Path() : readPath(request.pathFile, request.view.body);
  for (const std::string& place : request.stops) {
    path.points.push_back({kUsualLegS * static_cast<double>(path.points.size()), place});
  }
  for (const Waypoint& point : path.points) {
    if (point.place) request.setup.sources = requestFor(point, request).setup.sources;
  }
  return path;
}

Flight flightOf(const Path& path, const Request& request, Renderer& renderer) {
  std::vector<Keyframe> keys;
  keys.reserve(path.points.size());
  double takeoffM = 0;
  for (const Waypoint& point : path.points) {
    View view;
    try {
      view = viewOf(requestFor(point, request), &renderer);
    } catch (const UsageError& error) {
      throw UsageError(fmt::format("keyframe {}", keys.size() + 1), error.what());
    }
    using enum Waypoint::Above;
    if (point.above == Ground || (point.above == Takeoff && keys.empty()))
      takeoffM = renderer.groundHeightM(view).value_or(0);
    if (point.above == Ground || point.above == Takeoff) view.at.heightM += takeoffM;
    // A log's clock runs with it.
    if (path.kind == PathKind::Log && !keys.empty()) view.utcS = keys[0].view.utcS + point.seconds - keys[0].seconds;
    keys.push_back(
        {point.seconds, view, path.kind == PathKind::Keyframes ? renderer.groundHeightM(view).value_or(0) : 0});
  }
  return Flight(std::move(keys), path.kind);
}

}  // namespace farside
