#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

#include "core/result.h"

namespace farside {

/// Resolves a link by RFC 3986. On the same origin it inherits the query parameters that it does not set itself.
/// A link from a remote document to a local file is an error.
Result<std::string> resolveUrl(std::string_view base, std::string_view reference);

/// A URL as messages and reports show it: a path for a local file, and never a key or a token.
std::string displayUrl(std::string_view url);

/// The file that a `file:` URL names.
std::optional<std::filesystem::path> localPath(std::string_view url);

}  // namespace farside
