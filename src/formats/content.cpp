#include "formats/content.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <functional>
#include <new>
#include <stdexcept>

#include "formats/gltf.h"
#include "formats/tile_formats.h"
#include "formats/tile_tables.h"

namespace farside {
namespace {

constexpr int kMaxCompositeDepth = 16;

ContentKind kindFromMagic(ByteView bytes) {
  using enum ContentKind;
  for (const auto& [magic, kind] :
       {std::pair("glTF", Gltf), {"b3dm", B3dm}, {"i3dm", I3dm}, {"pnts", Pnts}, {"cmpt", Cmpt}, {"subt", Subtree}}) {
    if (asText(bytes).starts_with(magic)) return kind;
  }
  return Unknown;
}

ContentKind kindFromJson(Json root) {
  if (root["root"] || root["geometricError"]) return ContentKind::Tileset;
  if (root["tileAvailability"]) return ContentKind::Subtree;
  const Json version = root["asset"]["version"];
  const bool isVersion2 = version.isString() && version.string().starts_with("2.");
  if (isVersion2 || root["meshes"] || root["nodes"] || root["scenes"]) return ContentKind::Gltf;
  return root["asset"] ? ContentKind::Tileset : ContentKind::Unknown;
}

/// Says what arrived in place of content.
std::string describeOther(ByteView bytes) {
  const std::string_view text = trimJson(bytes);
  if (text.empty()) return "the file is empty";
  if (text.starts_with('<')) return "this is an HTML or XML page, not tile content; check the address and any key";
  if (text.starts_with("version https://git-lfs")) return "this is a Git LFS pointer, not the file; run `git lfs pull`";
  if (text.starts_with("vctr") || text.starts_with("geom")) {
    return fmt::format("{} tiles are not supported; convert them to glTF", text.substr(0, 4));
  }
  if (text.starts_with("\xff\xfe") || text.starts_with("\xfe\xff")) return "this is UTF-16 text; save it as UTF-8";
  if (text.starts_with("//") || text.starts_with("/*") || text.starts_with("```")) {
    return "it starts with a comment or a code fence, which JSON does not allow; remove that";
  }
  return "not a tileset, a model or tile (glTF, glb, b3dm, i3dm, pnts, cmpt), a raster, or building footprints";
}

bool isFinite(const MeshInstance& instance) {
  const glm::dvec4 sums = instance.modelFromMesh * glm::dvec4(1);
  return std::isfinite(sums.x + sums.y + sums.z);
}

void addMeshes(std::vector<Mesh> meshes, Decoding& decoding) {
  for (Mesh& mesh : meshes) {
    if (std::erase_if(mesh.instances, std::not_fn(isFinite)) > 0) {
      decoding.warn({}, "some nodes or instances are placed by numbers that are not finite, and were left out");
    }
    decoding.model().meshes.push_back(std::move(mesh));
  }
}

void addContent(ByteView bytes, Decoding& decoding, int depth);

void addComposite(ByteView bytes, Decoding& decoding, int depth) {
  if (depth >= kMaxCompositeDepth) {
    throw Error("", fmt::format("composite tiles nest more than {} deep; flatten them", kMaxCompositeDepth));
  }
  ByteReader reader(bytes);
  readTileHeader(reader);
  const auto count = reader.read<std::uint32_t>("header");
  const std::string outer = decoding.scope();
  bool canGoOn = true;
  for (std::uint32_t i = 0; i < count && canGoOn; ++i) {
    decoding.setScope(fmt::format("{}{}tiles[{}]", outer, outer.empty() ? "" : ".", i));
    // A bad length loses the place of the tiles after it. Any other fault loses only its own tile.
    ByteView inner;
    canGoOn = decoding.tolerate(Problem::Severity::Error, [&] {
      const auto header = ByteReader(reader).read<std::array<std::uint32_t, 3>>("header");
      if (header[2] < sizeof(header)) throw Error("header", "its byteLength is shorter than a header");
      inner = reader.take(header[2], "");
    });
    if (canGoOn) decoding.tolerate(Problem::Severity::Error, [&] { addContent(inner, decoding, depth + 1); });
  }
  decoding.setScope(outer);
}

void addContent(ByteView bytes, Decoding& decoding, int depth) {
  using enum ContentKind;
  ContentKind kind = kindFromMagic(bytes);
  if (kind == Unknown && trimJson(bytes).starts_with('{')) kind = kindFromJson(JsonDocument(bytes).root());
  // clang-format off
  switch (kind) {
    case Gltf: return addMeshes(decodeGltf(bytes, decoding), decoding);
    case B3dm: return addMeshes(decodeB3dm(bytes, decoding), decoding);
    case I3dm: return addMeshes(decodeI3dm(bytes, decoding), decoding);
    case Pnts: return addMeshes(decodePnts(bytes, decoding), decoding);
    case Cmpt: return addComposite(bytes, decoding, depth);
    default: throw Error("", describeOther(bytes));
  }
  // clang-format on
}

}  // namespace

ContentKind identifyContent(ByteView bytes) {
  if (!trimJson(bytes).starts_with('{')) return kindFromMagic(bytes);
  const Result<JsonDocument> document = attempt([&] { return JsonDocument(bytes); });
  return document ? kindFromJson(document->root()) : ContentKind::Unknown;
}

Result<DecodedContent> decodeContent(ByteView bytes, const Attachments& attachments, const ContentSettings& settings) {
  try {
    Decoding decoding(attachments, settings);
    addContent(bytes, decoding, 0);
    return std::move(decoding).finish();
  } catch (const Error& error) {
    return error;
  } catch (const std::bad_alloc&) {
    return Error("", "there is not enough memory to decode it");
  } catch (const std::length_error&) {
    return Error("", "its compressed data claims an impossible size; the file is corrupt");
  }
}

}  // namespace farside
