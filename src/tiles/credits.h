#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "farside/source.h"

namespace farside {

/// The services' credits, then the copyright lines as Google asks for them: split at semicolons, merged, and the
/// most frequent first.
std::vector<Credit> mergeCredits(std::span<const Credit> services, std::span<const std::string_view> copyrights);

}  // namespace farside
