#pragma once

#include "support/fixtures.h"

namespace farside::test {

/// Writes tileset.json and its files: a REPLACE quadtree of three levels, 256 m wide and 100 m above 0°N 0°E.
/// Each tile has its own shape and colour. One quarter is an external tileset, and some tiles are gzipped.
/// A tile's name is its path from the root, as in t03.glb.
void writeHills(const TempFolder& folder);

}  // namespace farside::test
