#pragma once

#include <array>
#include <vector>

#include "formats/image.h"
#include "support/glb_builder.h"

// Compressed content, made by the codecs' own encoders.
namespace farside::test {

/// The corners, three a triangle, of `side` by `side` squares of 1 m on the surface z = xy / 16.
std::vector<glm::vec3> saddleCorners(int side);

/// With texture coordinates that are x and y over 16.
GlbBuilder dracoModel(const std::vector<glm::vec3>& corners, bool sequential = false);
GlbBuilder meshoptModel(const std::vector<glm::vec3>& corners);
/// Every point has the colour `rgb`.
Bytes dracoPnts(const std::vector<glm::vec3>& points, std::array<std::uint8_t, 3> rgb);

/// Eight by four texels: a square of (200, 100, 50), then one of (10, 20, 250).
Image twoSquares();
Bytes twoSquaresAsWebp();
/// UASTC, with or without Zstandard over it.
Bytes twoSquaresAsKtx2(bool zstandard);

/// The triangle, with `image` as its base colour.
GlbBuilder texturedTriangle(ByteView image);

/// A triangle whose corners are features 0, 1 and 2 of an EXT_structural_metadata table with many types of column.
GlbBuilder metadataTriangle();

}  // namespace farside::test
