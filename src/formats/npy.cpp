#include "formats/npy.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <string>

#include "formats/binary.h"

namespace farside {

Bytes encodeNpy(ByteView values, bool areFloats, std::span<const std::size_t> shape) {
  constexpr std::string_view kMagicAndVersion("\x93NUMPY\x01\x00", 8);
  constexpr std::size_t kPrefixSize = kMagicAndVersion.size() + sizeof(std::uint16_t);
  constexpr std::size_t kAlignment = 64;

  std::string header = fmt::format("{{'descr': '<{}4', 'fortran_order': False, 'shape': ({}{}), }}",
                                   areFloats ? 'f' : 'u', fmt::join(shape, ", "), shape.size() == 1 ? "," : "");
  header.resize(divideUp(kPrefixSize + header.size() + 1, kAlignment) * kAlignment - kPrefixSize, ' ');
  header.back() = '\n';

  Bytes file;
  append(file, asBytes(kMagicAndVersion));
  append(file, bytesOf(static_cast<std::uint16_t>(header.size())));
  append(file, asBytes(header));
  append(file, values);
  return file;
}

}  // namespace farside
