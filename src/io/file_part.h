#pragma once

#include <cstdint>
#include <optional>

#include "core/bytes.h"

namespace farside {

struct ByteRange {
  std::optional<std::uint64_t> offset;  ///< Without one, the range ends where the file does.
  std::uint64_t count = 0;
};

struct FilePart {
  Bytes bytes;
  std::uint64_t offset = 0;
  std::uint64_t fileBytes = 0;

  static FilePart whole(Bytes bytes) {
    const std::uint64_t size = bytes.size();
    return {std::move(bytes), 0, size};
  }
};

}  // namespace farside
