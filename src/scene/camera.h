#pragma once

#include <span>

#include "cosmos/body.h"
#include "farside/view.h"
#include "space/datum.h"
#include "space/lens.h"
#include "space/oriented_box.h"

// Between a user's view and poses in a body's frame.
namespace farside {

/// What a view of a whole body looks down on. On the Earth, it is Africa.
inline constexpr Location kFirstPlace{15, 15, 0};

/// Throws UsageError.
BodyId bodyNamed(std::string_view name, std::uint32_t galaxy = 0);

/// For a view that is not plain, it is the nearest centred pinhole.
Lens lensOf(const View& view);
View withLens(View view, const Lens& lens);
/// With that many times fewer pixels each way.
View shrunk(View view, std::uint32_t factor);
glm::dmat4 bodyFromCamera(const View& view, const Datum& datum);
/// `view`, moved to that pose.
View withPose(View view, const glm::dmat4& bodyFromCamera, const Datum& datum);

Bearing bearingOf(const glm::dvec3& directionInBody, const Geodetic& place);
View viewTowards(View view, const glm::dvec3& directionInBody, const Datum& datum);

/// `view`, raised over a place until it just sees a sphere of `reachM` about the body's centre.
View viewOfBody(View view, const std::optional<Look>& look, const Location& over, double reachM, const Datum& datum);
/// `view`, moved back along `look` until it just sees all of the boxes. With none, it sees the whole body.
View viewOfBoxes(View view, const std::optional<Look>& look, std::span<const OrientedBox> boxesInBody,
                 const Datum& datum);

}  // namespace farside
