#pragma once

#include "tiles/branch.h"
#include "tiles/volume.h"

namespace farside {

/// Reads an `implicitTiling` object, given its tile's volume and content URI templates. Throws Error.
std::shared_ptr<const ImplicitTiling> readImplicitTiling(const Json& json, const Volume& volume,
                                                         std::vector<std::string> contentTemplates);

/// The URI of the subtree file whose root is `target`, relative to the tileset.
std::string subtreeUri(const ImplicitTarget& target);

struct DecodedSubtree {
  /// If there are any, `subtree` is null: add these to the attachments and decode again.
  std::vector<std::string> missingUris;
  std::shared_ptr<const Subtree> subtree;
};

/// Reads a binary or JSON subtree file. Throws Error.
DecodedSubtree decodeSubtree(ByteView bytes, const Attachments& attachments, const ImplicitTarget& root);

/// The next few levels from `target` down, whose subtree must be known. Deeper ones are left behind links, since
/// one bit of a subtree can declare millions of tiles.
Branch expandImplicit(const ImplicitTarget& target, const Link& from);

}  // namespace farside
