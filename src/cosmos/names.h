#pragma once

#include <string>
#include <string_view>

namespace farside {

/// What is compared when a user names something: ASCII letters in lower case, and digits, with all else left out.
std::string nameKey(std::string_view name);

}  // namespace farside
