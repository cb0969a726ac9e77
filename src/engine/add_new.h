#pragma once

#include <algorithm>
#include <vector>

namespace farside {

/// Appends those of `some` that `all` does not have yet, in their order.
template <class T>
void addNew(const std::vector<T>& some, std::vector<T>& all) {
  for (const T& each : some) {
    if (!std::ranges::contains(all, each)) all.push_back(each);
  }
}

}  // namespace farside
