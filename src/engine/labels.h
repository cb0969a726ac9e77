#pragma once

#include "engine/sources.h"
#include "render/truth_pass.h"

namespace farside {

/// Fills a frame's labels and their key. An id is a hash of what it means, so it holds from frame to frame.
void nameLabels(std::span<const PixelLabel> pixels, const FrameDescription& description, const TileSelection& tiles,
                const Sources& sources, Frame& frame);

}  // namespace farside
