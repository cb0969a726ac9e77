#include "farside/frame.h"

#include <algorithm>

#include "farside/json.h"
#include "formats/exr.h"
#include "formats/image_codec.h"
#include "formats/npy.h"
#include "io/files.h"
#include "io/text.h"

namespace farside {
namespace {

constexpr int kJpegQuality = 93;

enum class FileKind { Png, Jpeg, Npy, Exr, Other };

FileKind kindOf(const std::filesystem::path& path) {
  const std::string extension = lowerCase(path.extension().string());
  if (extension == ".png") return FileKind::Png;
  if (extension == ".jpg" || extension == ".jpeg") return FileKind::Jpeg;
  return extension == ".npy" ? FileKind::Npy : extension == ".exr" ? FileKind::Exr : FileKind::Other;
}

bool holdsData(const std::filesystem::path& path) {
  return kindOf(path) == FileKind::Npy || kindOf(path) == FileKind::Exr;
}

void checkNames(const OutputFiles& files) {
  if (!files.image.empty() && kindOf(files.image) == FileKind::Other) {
    throw UsageError(files.image.string(), "must end in .png or .jpg for a picture, or in .npy or .exr for radiance");
  }
  for (const std::filesystem::path& path : {files.depth, files.normals, files.labels, files.flow}) {
    if (!path.empty() && !holdsData(path)) throw UsageError(path.string(), "must end in .npy or .exr to hold data");
  }
}

template <class T>
ByteView rendered(const std::vector<T>& output, const std::filesystem::path& path) {
  if (output.empty()) throw UsageError(path.string(), "needs an output that `render` was not asked for");
  return asBytes(output);
}

template <class T>
void saveData(const std::filesystem::path& path, const View& view, const std::vector<T>& values,
              const std::vector<const char*>& channels) {
  if (path.empty()) return;
  constexpr bool kAreFloats = std::is_same_v<T, float>;
  const std::array<std::size_t, 3> shape{view.height, view.width, channels.size()};
  writeFile(path,
            kindOf(path) == FileKind::Exr
                ? encodeExr(rendered(values, path), kAreFloats, view.width, view.height, channels)
                : encodeNpy(rendered(values, path), kAreFloats, std::span(shape).first(channels.size() > 1 ? 3 : 2)));
}

}  // namespace

void Frame::save(const OutputFiles& files) const {
  checkNames(files);
  if (holdsData(files.image)) {
    saveData(files.image, view, radiance, {"R", "G", "B"});
  } else if (!files.image.empty()) {
    const ByteView rgba = rendered(picture, files.image);
    const Image image{view.width, view.height, {rgba.begin(), rgba.end()}};
    writeFile(files.image, kindOf(files.image) == FileKind::Png ? encodePng(image) : encodeJpeg(image, kJpegQuality));
  }
  saveData(files.depth, view, depthM, {"Z"});
  saveData(files.normals, view, normals, {"R", "G", "B"});
  saveData(files.labels, view, labels, {"id"});
  saveData(files.flow, view, flowPx, {"R", "G"});
  if (!files.report.empty()) writeFile(files.report, asBytes(toJson(*this) + "\n"));
}

Outputs outputsFor(const OutputFiles& files, const std::vector<Source>& sources) {
  checkNames(files);
  std::vector<std::filesystem::path> taken;
  std::error_code notAPath;
  for (const Source& source : sources) {
    taken.push_back(std::filesystem::weakly_canonical(std::filesystem::absolute(source.address, notAPath), notAPath));
    taken.push_back(taken.back() / "tileset.json");
  }
  for (const auto member : OutputFiles::kAll) {
    const std::filesystem::path& path = files.*member;
    if (path.empty()) continue;
    checkWritable(path);
    const std::filesystem::path whole = std::filesystem::weakly_canonical(std::filesystem::absolute(path));
    if (std::ranges::contains(taken, whole)) {
      throw UsageError(path.string(), "is already a source or another output; give it a name of its own");
    }
    taken.push_back(whole);
  }
  return {!files.image.empty() && !holdsData(files.image),
          holdsData(files.image),
          !files.depth.empty(),
          !files.normals.empty(),
          !files.labels.empty(),
          !files.flow.empty()};
}

}  // namespace farside
