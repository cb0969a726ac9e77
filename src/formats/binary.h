#pragma once

#include <bit>
#include <cstdint>
#include <cstring>
#include <string_view>

#include "core/bytes.h"

namespace farside {

static_assert(std::endian::native == std::endian::little, "Files are read and written as they lie in memory");

/// The value at `address`, which need not be aligned.
template <class T>
T loadUnaligned(const std::uint8_t* address) {
  T value;
  std::memcpy(&value, address, sizeof(T));
  return value;
}

/// Part of `bytes`. Throws an Error that names `what` if it runs past their end.
ByteView slice(ByteView bytes, std::uint64_t offset, std::uint64_t size, std::string_view what);

void append(Bytes& bytes, ByteView more);

/// Reads fields one after another, and throws an Error that names the field if the bytes end first.
class ByteReader {
 public:
  explicit ByteReader(ByteView bytes) : rest_(bytes) {}

  ByteView take(std::uint64_t size, std::string_view what) {
    const ByteView taken = slice(rest_, 0, size, what);
    rest_ = rest_.subspan(taken.size());
    return taken;
  }
  template <class T>
  T read(std::string_view what) {
    return loadUnaligned<T>(take(sizeof(T), what).data());
  }
  ByteView rest() const { return rest_; }

 private:
  ByteView rest_;
};

}  // namespace farside
