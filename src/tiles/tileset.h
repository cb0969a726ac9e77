#pragma once

#include "core/bytes.h"
#include "tiles/branch.h"

namespace farside {

/// Reads the tileset JSON at `url`, which `from` led to. Throws Error if it has no usable root; a fault lower down
/// costs only its own tile.
Branch readTileset(ByteView text, const std::string& url, const Link& from);

/// The tiles of `tileset`, whose links build their content.
Branch branchOfGenerated(const std::shared_ptr<const GeneratedTileset>& tileset, const Link& from);

}  // namespace farside
