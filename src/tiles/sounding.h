#pragma once

#include "tiles/loader.h"
#include "tiles/tree.h"
#include "tiles/underside.h"

namespace farside {

/// Finds out what a source on the globe is, and where it ends below. Waits for the loader. Nothing is read unless
/// `mayRead`.
Underside sound(const Tree& root, const glm::dmat4& bodyFromSource, const Datum& datum, Loader& loader, bool mayRead);

}  // namespace farside
