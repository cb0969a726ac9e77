#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "formats/content.h"
#include "formats/feature_table.h"
#include "formats/json.h"
#include "formats/number_array.h"

namespace farside {

/// What the parts of one decodeContent call share: its files, its output, its problems and its memory limit.
class Decoding {
 public:
  Decoding(const Attachments& attachments, const ContentSettings& settings)
      : attachments_(attachments), settings_(settings) {}

  const ContentSettings& settings() const { return settings_; }
  Model& model() { return result_.model; }
  FeatureTable& features() { return features_; }

  /// Asks the caller for a file, unless it is attached or is a `data:` URI.
  void request(std::string_view uri);
  bool waitsForFiles() const { return !result_.missingUris.empty(); }
  /// The bytes of a `data:` URI or an attached file. Throws an Error that names `where` if it could not be had.
  ByteView load(std::string_view uri, Json where);
  /// Holds bytes until the decoding ends.
  ByteView keep(Bytes bytes) { return kept_.emplace_back(std::move(bytes)); }

  /// Counts memory before it is allocated, since a few bytes of input can ask for any amount. Throws past the limit.
  void spend(std::uint64_t count, std::size_t sizeEach);
  template <class T>
  std::vector<T> allocate(std::size_t count, const T& value = T()) {
    spend(count, sizeof(T));
    return std::vector<T>(count, value);
  }
  template <class Vector>
  std::vector<Vector> readVectors(const NumberArray& array, const Vector& padding = Vector(0)) {
    std::vector<Vector> vectors = allocate(array.count(), padding);
    array.readFloats(reinterpret_cast<float*>(vectors.data()), Vector::length());
    return vectors;
  }
  std::vector<std::uint32_t> readWholeNumbers(const NumberArray& array);
  /// The ids of `rows`, or with none, of the rows from `firstRow` on. A row outside the range has no id.
  std::vector<std::uint32_t> readFeatureIds(const std::optional<NumberArray>& rows, std::size_t firstRow,
                                            std::size_t count, FeatureRange range);

  void noteExtension(std::string_view name) { result_.extensions.emplace(name); }
  void warn(Json where, std::string message);
  /// Runs `work`. If it throws an Error, that becomes a problem and the result is false. Too many end the decoding.
  template <class Work>
  bool tolerate(Problem::Severity severity, Work&& work) {
    try {
      std::forward<Work>(work)();
      return true;
    } catch (const Error& fault) {
      report(severity, fault);
      return false;
    }
  }
  /// Starts the `where` of problems from now on, such as `tiles[2]`.
  void setScope(std::string scope) { scope_ = std::move(scope); }
  const std::string& scope() const { return scope_; }

  /// Throws the first error if there is one and nothing to draw.
  DecodedContent finish() &&;

 private:
  bool hasRoomFor(Problem::Severity severity) const;
  void addProblem(Problem::Severity severity, const std::string& where, std::string message);
  void report(Problem::Severity severity, const Error& fault);

  const Attachments& attachments_;
  const ContentSettings& settings_;
  DecodedContent result_;
  FeatureTable features_;
  std::vector<Bytes> kept_;
  std::string scope_;
  std::uint64_t spentBytes_ = 0;
  std::size_t faults_ = 0;
};

}  // namespace farside
