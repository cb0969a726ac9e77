#pragma once

#include <vector>

#include "formats/decoding.h"

// The tile formats of 3D Tiles 1.0. Materials, images and features go to `decoding`. All throw Error.
namespace farside {

std::vector<Mesh> decodeB3dm(ByteView bytes, Decoding& decoding);
std::vector<Mesh> decodeI3dm(ByteView bytes, Decoding& decoding);
std::vector<Mesh> decodePnts(ByteView bytes, Decoding& decoding);

}  // namespace farside
