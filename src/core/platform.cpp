#include "core/platform.h"

#include <array>
#include <cstdint>
#include <cstdlib>

#ifdef _WIN32
#include <windows.h>
#elif defined(__APPLE__)
#include <mach-o/dyld.h>
#endif
#ifndef _WIN32
#include <dlfcn.h>
#endif

#include "farside/error.h"

namespace farside {
namespace {

std::filesystem::path programPath() {
#ifdef _WIN32
  std::array<wchar_t, 32768> path{};
  GetModuleFileNameW(nullptr, path.data(), static_cast<DWORD>(path.size()));
  return path.data();
#elif defined(__APPLE__)
  std::array<char, 4096> path{};
  std::uint32_t size = path.size();
  _NSGetExecutablePath(path.data(), &size);
  return std::filesystem::canonical(path.data());
#else
  return std::filesystem::read_symlink("/proc/self/exe");
#endif
}

std::filesystem::path folderFrom(const char* variable, const char* below = "") {
  const std::optional<std::string> value = environmentVariable(variable);
  return value ? std::filesystem::path(*value) / below : std::filesystem::temp_directory_path();
}

}  // namespace

std::optional<std::string> environmentVariable(const char* name) {
  const char* value = std::getenv(name);
  if (value == nullptr || *value == '\0') return std::nullopt;
  return value;
}

std::filesystem::path installationFolder() { return programPath().parent_path().parent_path(); }

std::filesystem::path cacheFolder() {
  if (const auto chosen = environmentVariable("FARSIDE_CACHE")) return *chosen;
#ifdef _WIN32
  return folderFrom("LOCALAPPDATA") / "farside";
#elif defined(__APPLE__)
  return folderFrom("HOME", "Library/Caches") / "farside";
#else
  return (environmentVariable("XDG_CACHE_HOME") ? folderFrom("XDG_CACHE_HOME") : folderFrom("HOME", ".cache")) /
         "farside";
#endif
}

void* moduleFunction(const std::string& name, const char* function) {
  std::filesystem::path path = installationFolder() / "lib" / name;
#ifdef _WIN32
  HMODULE module = LoadLibraryW((path += ".dll").c_str());
  void* address = module != nullptr ? reinterpret_cast<void*>(GetProcAddress(module, function)) : nullptr;
  if (address != nullptr) return address;
  const std::string cause = std::system_category().message(static_cast<int>(GetLastError()));
#else
  void* module = dlopen((path += ".so").c_str(), RTLD_LAZY | RTLD_LOCAL);
  void* address = module != nullptr ? dlsym(module, function) : nullptr;
  if (address != nullptr) return address;
  const std::string cause = dlerror();
#endif
  throw Error(path.string(), "this module cannot be loaded (" + cause + "); build or install Farside again");
}

}  // namespace farside
