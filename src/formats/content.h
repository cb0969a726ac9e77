#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "core/bytes.h"
#include "core/result.h"
#include "formats/model.h"
#include "space/ellipsoid.h"

namespace farside {

enum class ContentKind { Unknown, Gltf, B3dm, I3dm, Pnts, Cmpt, Tileset, Subtree };

/// Tells what `bytes` hold from the bytes alone. They must not be gzipped.
ContentKind identifyContent(ByteView bytes);

enum class UpAxis { X, Y, Z };

struct ContentSettings {
  UpAxis gltfUpAxis = UpAxis::Y;
  /// These two orient the instances that ask for east, north and up.
  Ellipsoid ellipsoid = kWgs84;
  glm::dmat4 bodyFromModel{1};
};

/// Files that content refers to, by URI reference relative to the content.
using Attachments = std::map<std::string, Result<Bytes>>;

struct DecodedContent {
  /// If there are any, the model is empty: add these to the attachments and decode again.
  std::vector<std::string> missingUris;
  Model model;
  /// Faults that left something to draw. `where` names the field, but not the file.
  std::vector<Problem> problems;
  /// The extensions that it says it uses, whether or not they were read.
  std::set<std::string> extensions;
};

/// Decodes glTF, glb, b3dm, i3dm, pnts or cmpt. Safe on any bytes, and from any thread.
Result<DecodedContent> decodeContent(ByteView bytes, const Attachments& attachments, const ContentSettings& settings);

}  // namespace farside
