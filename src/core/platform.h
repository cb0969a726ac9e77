#pragma once

#include <filesystem>
#include <optional>
#include <string>

// What differs between Linux, macOS and Windows.
namespace farside {

/// Nothing if the variable is unset or empty.
std::optional<std::string> environmentVariable(const char* name);

/// The folder above the running program's `bin`.
std::filesystem::path installationFolder();

/// A file of `assets/`.
inline std::filesystem::path assetFile(const char* name) { return installationFolder() / "share/farside" / name; }

/// `FARSIDE_CACHE`, or the platform's usual folder. It may not exist yet.
std::filesystem::path cacheFolder();

/// Loads the module `name` from the installation's `lib`, for good, and finds a C function in it. Throws Error.
void* moduleFunction(const std::string& name, const char* function);

}  // namespace farside
