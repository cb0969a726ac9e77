#pragma once

#include <functional>

#include "farside/renderer.h"
#include "viewer/window.h"

namespace farside {

/// Flies from `start` until the window is closed. `tell` gets each problem once, as it shows.
void runViewer(const Window& window, Renderer& renderer, const View& start, bool runsClock,
               const std::function<void(const Problem&)>& tell);

}  // namespace farside
