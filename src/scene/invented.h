#pragma once

#include <string>
#include <vector>

#include "scene/frame_description.h"

namespace farside {

bool hasInventedRelief(const SeenGround& ground);

/// What a frame shows that no one has measured, each as `ADDRESS: what`.
std::vector<std::string> inventedIn(const Heavens& heavens);

}  // namespace farside
