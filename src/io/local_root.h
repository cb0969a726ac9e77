#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace farside {

/// Which of the names in a folder or archive is the one to open. Throws an Error about `where` if that is unclear.
std::string chooseRoot(std::vector<std::string> names, const std::string& where);

/// The file in a folder that is its root by its name alone.
std::optional<std::string> usualRootIn(const std::filesystem::path& folder);

/// The file to open for a file or folder that the user named, as an absolute path. Throws Error.
std::filesystem::path findLocalRoot(const std::filesystem::path& named);

}  // namespace farside
