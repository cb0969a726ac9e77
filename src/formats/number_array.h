#pragma once

#include <cstdint>
#include <span>

#include "core/bytes.h"

namespace farside {

enum class ComponentType : std::uint8_t { Int8, Uint8, Int16, Uint16, Int32, Uint32, Int64, Uint64, Float32, Float64 };

/// Calls `visit` with a zero of the C++ type that `type` names.
template <class Visit>
auto withComponentType(ComponentType type, Visit&& visit) {
  using enum ComponentType;
  // clang-format off
  switch (type) {
    case Int8: return visit(std::int8_t{});
    case Uint8: return visit(std::uint8_t{});
    case Int16: return visit(std::int16_t{});
    case Uint16: return visit(std::uint16_t{});
    case Int32: return visit(std::int32_t{});
    case Uint32: return visit(std::uint32_t{});
    case Int64: return visit(std::int64_t{});
    case Uint64: return visit(std::uint64_t{});
    case Float32: return visit(float{});
    default: return visit(double{});
  }
  // clang-format on
}

inline std::size_t sizeOf(ComponentType type) {
  return withComponentType(type, [](auto zero) { return sizeof(zero); });
}

/// What one element of an array is: a scalar, a vector or a matrix.
struct ElementType {
  ComponentType component = ComponentType::Float32;
  std::uint32_t components = 1;
  bool normalized = false;  ///< Integers stand for 0 to 1, or for -1 to 1.

  std::size_t size() const { return sizeOf(component) * components; }
};

/// Elements in someone else's bytes, at any alignment: a glTF accessor, a column of a table or a Draco attribute.
class NumberArray {
 public:
  /// Throws an Error that names `what` unless all the elements lie inside `bytes`.
  NumberArray(ByteView bytes, std::uint64_t offset, std::uint64_t count, ElementType type, std::size_t stride,
              std::string_view what);
  /// Takes no memory, however long it is.
  static NumberArray zeros(std::size_t count, ElementType type);

  std::size_t count() const { return count_; }
  const ElementType& type() const { return type_; }
  /// `first + count` must not pass the end.
  NumberArray part(std::size_t first, std::size_t count) const;
  const std::uint8_t* address(std::size_t index) const { return data_ + index * stride_; }
  double at(std::size_t index, std::size_t component) const;

  /// Writes `count() * components` floats, and leaves alone the components that the elements lack.
  void readFloats(float* out, std::size_t components) const;
  /// Writes the first component of each element. A value that is negative, too large or no number becomes 2^32 - 1.
  void readWholeNumbers(std::uint32_t* out) const;

 private:
  const std::uint8_t* data_ = nullptr;
  std::size_t count_;
  std::size_t stride_;
  ElementType type_;
};

/// How many components `SCALAR`, `VEC3` or `MAT4` has. Zero for any other word.
std::uint32_t componentsOf(std::string_view shape);

}  // namespace farside
