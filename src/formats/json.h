#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "core/bytes.h"
#include "farside/error.h"

namespace farside {

class Json;

/// Parsed JSON. It owns a copy of its strings, may be moved, and may be read from several threads at once.
class JsonDocument {
 public:
  /// Skips a byte order mark and trailing padding. Throws Error. `name` starts every path, such as `featureTable`.
  explicit JsonDocument(ByteView text, std::string name = {});
  JsonDocument(JsonDocument&&) noexcept;
  JsonDocument& operator=(JsonDocument&&) noexcept;
  ~JsonDocument();

  Json root() const;

 private:
  friend class Json;
  struct State;
  std::unique_ptr<State> state_;
};

/// A place in a JsonDocument, which must outlive it. The place may be empty, so that `tile["content"]["uri"]` is
/// always safe; null counts as empty. A getter with no fallback requires a value, and one with a fallback allows
/// none. Both throw an Error that gives the path if the value has the wrong type.
class Json {
 public:
  Json() = default;

  explicit operator bool() const { return present_; }
  bool isObject() const;
  bool isArray() const;
  bool isString() const;
  bool isNumber() const;
  bool isBoolean() const;

  /// Empty if this is no object or lacks the key. `key` must outlive the result, which quotes it in errors.
  Json operator[](std::string_view key) const;
  /// An array's items and an object's members, in order. None if the place is empty.
  std::vector<Json> items() const;
  std::vector<std::pair<std::string_view, Json>> members() const;

  bool boolean() const;
  double number() const;
  /// A whole number from 0 to 2^53, even if it is written as `4.0`.
  std::uint64_t count() const;
  /// A whole number below `size`.
  std::size_t index(std::size_t size) const;
  std::string_view string() const;
  /// An array of exactly this many numbers.
  template <std::size_t kSize>
  std::array<double, kSize> numbers() const {
    std::array<double, kSize> values{};
    readNumbers(values);
    return values;
  }
  void readNumbers(std::span<double> values) const;

  bool boolean(bool fallback) const { return present_ ? boolean() : fallback; }
  double number(double fallback) const { return present_ ? number() : fallback; }
  std::uint64_t count(std::uint64_t fallback) const { return present_ ? count() : fallback; }
  std::string_view string(std::string_view fallback) const { return present_ ? string() : fallback; }

  /// The value as compact JSON.
  std::string text() const;
  /// Such as `root.children[2].boundingVolume`. Found by a search from the root, so keep it for errors.
  std::string path() const;
  [[noreturn]] void fail(std::string message) const { throw Error(path(), std::move(message)); }

 private:
  friend class JsonDocument;
  struct Access;

  const JsonDocument::State* document_ = nullptr;
  std::array<std::uintptr_t, 2> element_{};  ///< The parser's handle; the parent's if there is a `missingKey_`.
  std::string_view missingKey_;
  bool present_ = false;
};

/// `text` without a byte order mark, and without white space or NULs at either end.
std::string_view trimJson(ByteView text);

}  // namespace farside
