#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

namespace farside {

using Bytes = std::vector<std::uint8_t>;
using ByteView = std::span<const std::uint8_t>;

inline std::string_view asText(ByteView bytes) { return {reinterpret_cast<const char*>(bytes.data()), bytes.size()}; }

/// The bytes of a string, vector, array or span.
template <class Range>
ByteView asBytes(const Range& range) {
  return {reinterpret_cast<const std::uint8_t*>(std::data(range)), std::size(range) * sizeof(*std::data(range))};
}

template <class T>
ByteView bytesOf(const T& value) {
  return {reinterpret_cast<const std::uint8_t*>(&value), sizeof(T)};
}

template <class T>
constexpr T divideUp(T value, T divisor) {
  return (value + divisor - 1) / divisor;
}

}  // namespace farside
