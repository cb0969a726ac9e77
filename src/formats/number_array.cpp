#include "formats/number_array.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <limits>

#include "farside/error.h"
#include "formats/binary.h"

namespace farside {
namespace {

constexpr std::uint32_t kMaxWholeNumber = std::numeric_limits<std::uint32_t>::max();

template <class Real, class T>
Real realFrom(T value, bool normalized) {
  if constexpr (std::is_integral_v<T>) {
    constexpr auto kOne = static_cast<Real>(std::numeric_limits<T>::max());
    if (normalized) return std::max(static_cast<Real>(value) / kOne, Real{-1});
  }
  return static_cast<Real>(value);
}

template <class T>
std::uint32_t wholeFrom(T value) {
  if constexpr (std::is_unsigned_v<T> && sizeof(T) <= 4) {
    return value;
  } else {
    // Rounded, because compression leaves ids that were stored as floats a little off.
    const double shifted = static_cast<double>(value) + 0.5;
    return shifted >= 0 && shifted < kMaxWholeNumber ? static_cast<std::uint32_t>(shifted) : kMaxWholeNumber;
  }
}

}  // namespace

NumberArray::NumberArray(ByteView bytes, std::uint64_t offset, std::uint64_t count, ElementType type,
                         std::size_t stride, std::string_view what)
    : count_(static_cast<std::size_t>(count)), stride_(stride), type_(type) {
  if (count > kMaxWholeNumber) throw Error(std::string(what), fmt::format("{} elements are too many; split it", count));
  if (count > 0) data_ = slice(bytes, offset, (count - 1) * stride + type.size(), what).data();
}

NumberArray NumberArray::zeros(std::size_t count, ElementType type) {
  static constexpr std::array<std::uint8_t, 16 * sizeof(double)> kLargestElement{};
  return {kLargestElement, 0, count, type, 0, ""};
}

NumberArray NumberArray::part(std::size_t first, std::size_t count) const {
  NumberArray result = *this;
  result.data_ += first * stride_;
  result.count_ = count;
  return result;
}

double NumberArray::at(std::size_t index, std::size_t component) const {
  return withComponentType(type_.component, [&]<class T>(T) {
    return realFrom<double>(loadUnaligned<T>(address(index) + component * sizeof(T)), type_.normalized);
  });
}

void NumberArray::readFloats(float* out, std::size_t components) const {
  if (count_ == 0) return;
  if (type_.component == ComponentType::Float32 && type_.components == components && stride_ == type_.size()) {
    std::memcpy(out, data_, count_ * stride_);
    return;
  }
  const std::size_t shared = std::min<std::size_t>(components, type_.components);
  withComponentType(type_.component, [&]<class T>(T) {
    const std::uint8_t* in = data_;
    for (std::size_t i = 0; i < count_; ++i, out += components, in += stride_) {
      for (std::size_t c = 0; c < shared; ++c) {
        out[c] = realFrom<float>(loadUnaligned<T>(in + c * sizeof(T)), type_.normalized);
      }
    }
  });
}

void NumberArray::readWholeNumbers(std::uint32_t* out) const {
  withComponentType(type_.component, [&]<class T>(T) {
    for (std::size_t i = 0; i < count_; ++i) out[i] = wholeFrom(loadUnaligned<T>(data_ + i * stride_));
  });
}

std::uint32_t componentsOf(std::string_view shape) {
  if (shape == "SCALAR") return 1;
  if (shape.size() != 4 || shape[3] < '2' || shape[3] > '4') return 0;
  const std::uint32_t side = shape[3] - '0';
  if (shape.starts_with("VEC")) return side;
  return shape.starts_with("MAT") ? side * side : 0;
}

}  // namespace farside
