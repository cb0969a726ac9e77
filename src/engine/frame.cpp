#include "farside/frame.h"

#include <algorithm>
#include <cctype>

#include "farside/json.h"
#include "formats/image_codec.h"
#include "formats/npy.h"
#include "io/files.h"

namespace farside {
namespace {

constexpr int kJpegQuality = 93;

enum class FileKind { Png, Jpeg, Npy, Other };

FileKind kindOf(const std::filesystem::path& path) {
  std::string extension = path.extension().string();
  for (char& letter : extension) letter = static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
  if (extension == ".png") return FileKind::Png;
  if (extension == ".jpg" || extension == ".jpeg") return FileKind::Jpeg;
  return extension == ".npy" ? FileKind::Npy : FileKind::Other;
}

FileKind imageKindOf(const std::filesystem::path& path) {
  if (kindOf(path) == FileKind::Other) {
    throw UsageError(path.string(), "must end in .png or .jpg for a picture, or in .npy for radiance");
  }
  return kindOf(path);
}

void checkDepthName(const std::filesystem::path& path) {
  if (kindOf(path) != FileKind::Npy) throw UsageError(path.string(), "must end in .npy to hold depths");
}

template <class T>
std::span<const T> rendered(const std::vector<T>& output, const std::filesystem::path& path) {
  if (output.empty()) throw UsageError(path.string(), "needs an output that `render` was not asked for");
  return output;
}

}  // namespace

void Frame::save(const std::filesystem::path& path) const {
  const FileKind kind = imageKindOf(path);
  if (kind == FileKind::Npy) {
    writeFile(path, encodeNpy(rendered(radiance, path), std::array<std::size_t, 3>{view.height, view.width, 3}));
    return;
  }
  const ByteView rgba = rendered(picture, path);
  const Image image{view.width, view.height, {rgba.begin(), rgba.end()}};
  writeFile(path, kind == FileKind::Png ? encodePng(image) : encodeJpeg(image, kJpegQuality));
}

void Frame::saveDepth(const std::filesystem::path& path) const {
  checkDepthName(path);
  writeFile(path, encodeNpy(rendered(depthM, path), std::array<std::size_t, 2>{view.height, view.width}));
}

void Frame::saveReport(const std::filesystem::path& path) const { writeFile(path, asBytes(toJson(*this) + "\n")); }

Outputs outputsFor(const std::filesystem::path& image, const std::filesystem::path& depth,
                   const std::filesystem::path& report, const std::vector<Source>& sources) {
  const bool isRadiance = imageKindOf(image) == FileKind::Npy;
  if (!depth.empty()) checkDepthName(depth);
  std::vector<std::filesystem::path> taken;
  std::error_code notAPath;
  for (const Source& source : sources) {
    taken.push_back(std::filesystem::weakly_canonical(std::filesystem::absolute(source.address, notAPath), notAPath));
    taken.push_back(taken.back() / "tileset.json");
  }
  for (const std::filesystem::path& path : {image, depth, report}) {
    if (path.empty()) continue;
    checkWritable(path);
    const std::filesystem::path whole = std::filesystem::weakly_canonical(std::filesystem::absolute(path));
    if (std::ranges::contains(taken, whole)) {
      throw UsageError(path.string(), "is already a source or another output; give it a name of its own");
    }
    taken.push_back(whole);
  }
  return {!isRadiance, isRadiance, !depth.empty()};
}

}  // namespace farside
