#include <gmock/gmock.h>

#include <algorithm>
#include <fstream>
#include <iterator>
#include <sstream>

#include "support/fixtures.h"

namespace farside::test {
namespace {

namespace fs = std::filesystem;

/// Lowest first, as the top CMakeLists.txt lists them.
const std::vector<std::string>& layers() {
  static std::istringstream names(FARSIDE_LAYERS);
  static const std::vector<std::string> all(std::istream_iterator<std::string>(names), {});
  return all;
}

/// Past the last layer for a folder that is not one.
std::size_t rankOf(const fs::path& folder) { return std::ranges::find(layers(), folder.string()) - layers().begin(); }

/// `file` is relative to the checkout, and `header` is as it was written.
bool mayInclude(const fs::path& file, const fs::path& header) {
  const fs::path area = *file.begin();
  const fs::path folder = *std::next(file.begin());
  const bool inSource = area == "src";
  if (header.string().contains("..")) return false;
  if (header.filename() == "webgpu.h" || header.filename() == "wgpu.h" || header == "gpu/native.h") {
    return inSource && folder == "gpu";
  }
  const std::size_t rank = rankOf(*header.begin());
  if (rank == layers().size()) return true;
  if (inSource) return rank <= rankOf(folder) && rankOf(folder) < layers().size();
  return area != "include" && *header.begin() == "ui";
}

struct Survey {
  int includes = 0;
  std::vector<std::string> breaches;
};

Survey survey(const fs::path& root) {
  Survey found;
  for (const char* area : {"apps", "include", "python", "src"}) {
    if (!exists(root / area)) continue;
    for (const fs::path& path : fs::recursive_directory_iterator(root / area)) {
      if (path.extension() != ".cpp" && path.extension() != ".h" && path.extension() != ".wgsl") continue;
      const fs::path file = path.lexically_relative(root);
      std::ifstream text(path);
      for (std::string line; std::getline(text, line);) {
        std::erase(line, ' ');
        if (!line.starts_with("#include")) continue;
        ++found.includes;
        const std::size_t start = line.find_first_of("\"<") + 1;
        const std::string header = line.substr(start, line.find_first_of("\">", start) - start);
        if (!mayInclude(file, header)) found.breaches.push_back(file.generic_string() + " includes " + header);
      }
    }
  }
  return found;
}

TEST(Layers, EachFolderIncludesOnlyWhatItMay) {
  const Survey found = survey(FARSIDE_SOURCE_FOLDER);
  EXPECT_GT(found.includes, 100);
  EXPECT_THAT(found.breaches, testing::IsEmpty());
}

TEST(Layers, EachKindOfBreachIsCaught) {
  const TempFolder root;
  root.write("src/tiles/good.h", "#include <vector>\n#include \"io/url.h\"\n#include \"tiles/tile.h\"\n");
  root.write("src/gpu/good.h", "#include <webgpu.h>\n");
  root.write("apps/cli/good.cpp", "#include \"farside/error.h\"\n#include \"ui/panel.h\"\n#include \"flags.h\"\n");
  const std::map<std::string, std::string> bad{
      {"src/io/up.cpp", "tiles/tile.h"},          {"src/io/around.cpp", "../tiles/tile.h"},
      {"src/formats/up.wgsl", "render/hit.wgsl"}, {"src/render/raw.cpp", "webgpu/webgpu.h"},
      {"src/render/seam.cpp", "gpu/native.h"},    {"src/unlisted/any.cpp", "core/hash.h"},
      {"apps/cli/inside.cpp", "core/hash.h"},     {"include/farside/leak.h", "core/hash.h"}};
  for (const auto& [file, header] : bad) root.write(file, "#  include \"" + header + "\"  // why\r\n");
  EXPECT_EQ(survey(root.path()).breaches.size(), bad.size());
  for (const auto& [file, header] : bad) EXPECT_FALSE(mayInclude(file, header)) << file;
}

}  // namespace
}  // namespace farside::test
