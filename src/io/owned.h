#pragma once

#include <memory>

namespace farside {

template <auto kFree>
struct FreeWith {
  void operator()(auto* object) const { kFree(object); }
};

/// An object of a C library, freed by that library's function.
template <class T, auto kFree>
using Owned = std::unique_ptr<T, FreeWith<kFree>>;

}  // namespace farside
