#pragma once

#include <string_view>
#include <vector>

#include "formats/decoding.h"

namespace farside {

/// The meshes of a glTF or glb file's scene, turned to z up. Their materials, images and features go to `decoding`.
/// `uri` is the file's own if it is an attachment, and `batch` the table that `_BATCHID` refers to.
std::vector<Mesh> decodeGltf(ByteView bytes, Decoding& decoding, std::string_view uri = {}, FeatureRange batch = {});

}  // namespace farside
