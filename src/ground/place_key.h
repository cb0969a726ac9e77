#pragma once

#include <string>
#include <string_view>

namespace farside {

/// As `nameKey`, but a Latin letter with an accent counts as the plain one. `name` is UTF-8.
std::string placeKey(std::string_view name);

}  // namespace farside
