#include "cli/request_view.h"

#include "farside/places.h"

namespace farside {
namespace {

/// From higher than this, a camera that is given no direction looks straight down.
constexpr double kOrbitM = 1e6;

}  // namespace

void applyPlace(Request& request) {
  if (!request.place) return;
  const Place place = findPlace(*request.place, request.setup.body);
  request.setup.body = request.view.body = place.body;
  if (!request.at) {
    request.at = place.at;
    request.isAboveGround = true;
  }
  if (!request.look && !request.target) {
    request.look = place.look;
    if (!place.target.empty()) request.target = place.target;
  }
  if (!request.hasFov) request.view.verticalFovDeg = place.verticalFovDeg;
  if (!request.time && !place.time.empty()) request.time = place.time;
  if (!request.date && !place.date.empty()) request.date = place.date;
  if (!place.source.empty() && request.setup.sources.empty()) request.setup.sources.push_back({place.source});
}

View viewOf(const Request& request, Renderer* renderer) {
  View view = request.view;
  if (renderer != nullptr && request.setup.body.empty()) view.body = renderer->body();
  view.at = request.at.value_or(Location{});
  view.look = request.look.value_or(Look{0, view.at.heightM > kOrbitM ? -90.0 : -20.0});
  view.check();
  const auto setTime = [&] {
    view.utcS = resolveTime(request.time.value_or("10"),
                            request.date.value_or(request.command == "view" ? "now" : "2027-03-20"),
                            view.at.longitudeDeg, view.body);
  };
  setTime();
  if (request.isAboveGround && !request.at)
    throw UsageError("--agl", "says what the height of --at is above, so give --at too");
  if (renderer == nullptr) return view;
  if (request.isAboveGround) view.at.heightM += renderer->surfaceHeightM(view);
  if (!request.at) {
    view = renderer->framing(view, request.look);
    setTime();
    if (request.target) view = renderer->framingFor(view, *request.target);
  }
  return request.target ? renderer->facing(view, *request.target) : view;
}

}  // namespace farside
