#pragma once

#include <cstdint>

#include "core/bytes.h"

namespace farside {

/// Eight bits a channel, straight alpha, top row first, no padding.
struct Image {
  std::uint32_t width = 0;
  std::uint32_t height = 0;
  Bytes rgba;
};

}  // namespace farside
