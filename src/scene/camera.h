#pragma once

#include <span>

#include "farside/view.h"
#include "space/ellipsoid.h"
#include "space/lens.h"
#include "space/oriented_box.h"

// Between a user's view and poses in a body's frame.
namespace farside {

Lens lensOf(const View& view);
glm::dmat4 bodyFromCamera(const View& view, const Ellipsoid& body);
/// `view`, moved to that pose.
View withPose(View view, const glm::dmat4& bodyFromCamera, const Ellipsoid& body);
/// A unit vector.
glm::dvec3 sunInBody(const View& view);

/// `view`, moved back along `look` until it just sees all of the boxes. With none, it sees the whole body.
View viewOfBoxes(View view, const std::optional<Look>& look, std::span<const OrientedBox> boxesInBody,
                 const Ellipsoid& body);

}  // namespace farside
