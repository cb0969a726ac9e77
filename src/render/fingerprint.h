#pragma once

#include <functional>
#include <string_view>

#include "core/hash.h"

namespace farside {

/// Folds the bytes of values that have no padding into `seed`, to tell whether they have changed within one run.
template <class... Values>
std::uint64_t fingerprint(std::uint64_t seed, const Values&... values) {
  const std::hash<std::string_view> hash;
  ((seed = hashCombine(seed, hash({reinterpret_cast<const char*>(&values), sizeof(values)}))), ...);
  return seed;
}

}  // namespace farside
