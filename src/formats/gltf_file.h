#pragma once

#include <optional>
#include <string>
#include <vector>

#include "formats/decoding.h"

namespace farside {

/// A glTF 2.0 or glb file's JSON, and the numbers behind it. Buffers are unpacked when they are first asked for.
class GltfFile {
 public:
  /// `uri` is the file's own, relative to the content; empty if it is the content or lies inside it.
  GltfFile(ByteView bytes, std::string_view uri, Decoding& decoding);

  Json root() const { return document_.root(); }
  Decoding& decoding() const { return decoding_; }

  /// Asks for the file that a `uri` field names, if there is such a field.
  void request(Json uri) const;
  ByteView load(Json uri) const;
  /// Asks for the external buffers.
  void requestBuffers() const;

  /// These take a field that holds an index.
  ByteView bufferView(Json reference);
  NumberArray accessor(Json reference);
  /// Whether an accessor is normalised, without touching its data.
  bool isNormalized(Json reference) const;

 private:
  struct Chunks {
    ByteView json;
    std::optional<ByteView> binary;
  };
  template <class T>
  struct Lazy {
    Json json;
    std::optional<Result<T>> value;
  };

  static Chunks splitChunks(ByteView bytes);
  void checkSupport() const;
  std::string resolve(Json uri) const;
  ByteView bufferRange(Json view);
  ByteView decompress(Json extension);
  NumberArray readAccessor(Json json);
  NumberArray applySparse(const NumberArray& base, Json sparse);

  Decoding& decoding_;
  std::string folder_;
  Chunks chunks_;
  JsonDocument document_;
  std::vector<Lazy<ByteView>> buffers_;
  std::vector<Lazy<ByteView>> views_;
  std::vector<Lazy<NumberArray>> accessors_;
};

/// The item of `list` whose index `reference` holds.
template <class List>
auto& itemAt(List& list, Json reference) {
  return list[reference.index(list.size())];
}

/// An array of numbers as a vector, or `fallback` if it is absent.
template <int kSize, class T>
glm::vec<kSize, T> vectorOr(Json json, glm::vec<kSize, T> fallback) {
  if (json) {
    const auto values = json.numbers<kSize>();
    for (int i = 0; i < kSize; ++i) fallback[i] = static_cast<T>(values[i]);
  }
  return fallback;
}

}  // namespace farside
