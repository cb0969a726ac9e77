#pragma once

#include <cstdint>
#include <nlohmann/json.hpp>
#include <string>
#include <string_view>
#include <vector>

#include "core/bytes.h"
#include "space/vectors.h"

// Tile content for tests. Nothing is validated, so that broken files are as easy to make as good ones.
namespace farside::test {

/// A glTF model with one scene and one buffer. Each `add` returns the index of what it added.
class GlbBuilder {
 public:
  enum Component : std::uint16_t { Int8 = 5120, Uint8, Int16, Uint16, Uint32 = 5125, Float32 };

  GlbBuilder();

  /// Appends to one of the top-level lists, such as `materials`.
  int add(const std::string& list, nlohmann::json item);
  int addView(ByteView bytes);
  /// `type` is such as `VEC3`, and describes one item of `values`.
  template <class T>
  int addAccessor(const std::vector<T>& values, const char* type, Component component = Float32) {
    return addAccessorOver(asBytes(values), values.size(), type, component);
  }
  /// A texture whose image is this JPEG, PNG, WebP or KTX2 file.
  int addTexture(ByteView image);
  /// A mesh of one primitive, and a node in the scene that shows it. Returns the primitive, to add fields to.
  nlohmann::json& addMesh(const std::vector<glm::vec3>& positions, const std::vector<std::uint32_t>& indices = {});

  Bytes glb() const;
  /// The JSON alone, for a `.gltf` file whose buffer lies at `bufferUri`.
  Bytes gltf(const std::string& bufferUri) const;

  nlohmann::json json;
  Bytes buffer;

 private:
  int addAccessorOver(ByteView bytes, std::size_t count, const char* type, Component component);
};

/// A model of one triangle, with corners at 1 m along x, y and z.
GlbBuilder triangleModel();

/// The tables of a 3D Tiles 1.0 tile. They are written with no padding.
struct TileParts {
  std::string featureJson;
  Bytes featureBinary;
  std::string batchJson;
  Bytes batchBinary;
};

Bytes makeB3dm(ByteView glb, const TileParts& parts = {});
/// `model` is a glb file or its URI.
Bytes makeI3dm(ByteView model, const TileParts& parts);
Bytes makePnts(const TileParts& parts);
Bytes makeCmpt(const std::vector<Bytes>& tiles);
/// `magic`, the version, the total length, the words of `header`, and then `body`.
Bytes makeContainer(std::string_view magic, const std::vector<std::size_t>& header, const std::vector<ByteView>& body,
                    std::uint32_t version = 1);

Bytes joinBytes(const std::vector<ByteView>& parts);

}  // namespace farside::test
