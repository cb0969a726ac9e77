#include "io/local_root.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>

#include "io/files.h"
#include "io/text.h"

namespace farside {
namespace {

namespace fs = std::filesystem;

/// Lower is likelier to be the root. A tileset beats the tiles beside it.
std::optional<int> rankOf(std::string_view name) {
  std::string lower = lowerCase(name);
  // Archivers on macOS add hidden twins of each file.
  if (lower.starts_with('.') || lower.contains("/.")) return std::nullopt;
  if (lower.ends_with(".gz")) lower.resize(lower.size() - 3);
  const int depth = static_cast<int>(std::ranges::count(lower, '/'));
  if (lower == "tileset.json" || lower.ends_with("/tileset.json")) return depth * 3;
  if (lower.ends_with(".json")) return depth * 3 + 1;
  for (const std::string_view ending : {".3tz", ".glb", ".gltf", ".b3dm", ".i3dm", ".pnts", ".cmpt"}) {
    if (lower.ends_with(ending)) return depth * 3 + 2;
  }
  return std::nullopt;
}

/// Exports leave metadata beside their tilesets and models. Producers put one of these keys near the start.
bool isOtherJson(const fs::path& file) {
  if (lowerCase(file.extension().string()) != ".json" || file.filename() == "tileset.json") return false;
  const Result<Bytes> start = readFilePart(file, 0, 1 << 16);
  if (!start) return false;
  const std::string_view text = asText(*start);
  return text.starts_with('{') && std::ranges::none_of(std::array{"\"asset\"", "\"geometricError\""},
                                                       [&](auto key) { return text.contains(key); });
}

std::vector<std::string> namesIn(const fs::path& folder) {
  std::vector<std::string> names;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder)) {
    const std::string name = entry.path().filename().string();
    std::error_code ignored;
    if (entry.is_directory(ignored)) {
      if (fs::exists(entry.path() / "tileset.json", ignored)) names.push_back(name + "/tileset.json");
    } else if (!isOtherJson(entry.path())) {
      names.push_back(name);
    }
  }
  return names;
}

}  // namespace

std::string chooseRoot(std::vector<std::string> names, const std::string& where) {
  std::erase_if(names, [](const std::string& name) { return !rankOf(name); });
  if (names.empty()) throw Error(where, "holds no tileset.json, tile or glTF model; name the file to open");
  const std::optional<int> best = rankOf(std::ranges::min(names, {}, rankOf));
  std::erase_if(names, [&](const std::string& name) { return rankOf(name) != best; });
  if (names.size() == 1) return names.front();

  std::ranges::sort(names);
  const std::size_t count = names.size();
  names.resize(std::min<std::size_t>(count, 3));
  throw Error(where, fmt::format("holds {} files that could be the source ({}{}); name the one to open", count,
                                 fmt::join(names, ", "), count > names.size() ? ", ..." : ""));
}

std::optional<std::string> usualRootIn(const fs::path& folder) {
  for (const char* name : {"tileset.json", "layer.json", "tilemapresource.xml"}) {
    std::error_code ignored;
    if (fs::exists(folder / name, ignored)) return name;
  }
  return std::nullopt;
}

fs::path findLocalRoot(const fs::path& named) try {
  fs::path file = named;
  std::error_code ignored;
  if (fs::is_directory(named, ignored)) {
    const std::optional<std::string> usual = usualRootIn(named);
    file /= usual ? *usual : chooseRoot(namesIn(named), named.string());
  }
  if (const Result<Bytes> start = readFilePart(file, 0, 1); !start) throw Error(start.error());
  // Links are resolved as text, so a `..` in one needs a folder that has no symbolic links in it.
  return fs::canonical(fs::absolute(file).parent_path()) / file.filename();
} catch (const fs::filesystem_error& error) {
  throw Error(named.string(), "cannot be read: " + error.code().message());
}

}  // namespace farside
