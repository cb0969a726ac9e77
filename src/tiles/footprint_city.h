#pragma once

#include <memory>
#include <string>

#include "core/bytes.h"
#include "core/result.h"
#include "space/ellipsoid.h"
#include "tiles/generated_tileset.h"
#include "tiles/ground_heights.h"

// Building footprints as a source. See docs/buildings.md. `bytes` are a whole file, already inflated.
namespace farside {

/// Whether the bytes are in one of the vector formats. It is quick, and does not load GDAL.
bool looksLikeFootprints(ByteView bytes);

/// `name` is the file's path or URL, from which a lone vector tile takes its place. An error's `where` names the
/// field, but not the file.
Result<std::shared_ptr<const GeneratedTileset>> openFootprints(ByteView bytes, const std::string& name,
                                                               const Ellipsoid& body, const GroundHeights& ground = {});

}  // namespace farside
