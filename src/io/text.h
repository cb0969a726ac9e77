#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

// Protocols are ASCII, so none of this looks at the locale.
namespace farside {

std::string lowerCase(std::string_view text);
std::string_view trimmed(std::string_view text);
bool isLetterOrDigit(char c);
bool isControl(char c);

/// What comes before and after the first `separator`. Without one, all of `text` comes before.
std::pair<std::string_view, std::string_view> splitOnce(std::string_view text, char separator);

/// The pieces between separators, trimmed, without the empty ones.
std::vector<std::string_view> splitList(std::string_view text, char separator);

/// Nothing unless all of `text` is digits, and the number fits.
std::optional<std::uint64_t> parseUnsigned(std::string_view text, int base = 10);

/// As in "12 MiB".
std::string describeBytes(std::uint64_t count);

}  // namespace farside
