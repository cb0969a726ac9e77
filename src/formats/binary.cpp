#include "formats/binary.h"

#include <fmt/format.h>

#include "farside/error.h"

namespace farside {

ByteView slice(ByteView bytes, std::uint64_t offset, std::uint64_t size, std::string_view what) {
  if (offset > bytes.size() || size > bytes.size() - offset) {
    throw Error(std::string(what),
                fmt::format("needs {} bytes, but only {} are there; the file is cut short or corrupt", offset + size,
                            bytes.size()));
  }
  return bytes.subspan(static_cast<std::size_t>(offset), static_cast<std::size_t>(size));
}

void append(Bytes& bytes, ByteView more) { bytes.insert(bytes.end(), more.begin(), more.end()); }

}  // namespace farside
