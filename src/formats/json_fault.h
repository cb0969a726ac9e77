#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace farside {

/// The line and column at which `text` stops being JSON, and why if that is plain. Nothing if its syntax is sound.
std::optional<std::string> describeJsonFault(std::string_view text);

}  // namespace farside
