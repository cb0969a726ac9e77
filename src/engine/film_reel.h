#pragma once

#include <filesystem>
#include <map>
#include <mutex>

#include "farside/film.h"

namespace farside {

/// A film's files, and the record of those that a run has finished.
class Reel {
 public:
  /// It makes the folders. Throws Error if a name has no place for the number, or a video could not be encoded.
  explicit Reel(const FilmPlan& plan);

  bool isVideo() const { return !video_.empty(); }
  OutputFiles filesOf(std::uint32_t frame) const;

  /// `stamp` is a hash of all that the frame depends on. These two are safe from any thread.
  bool has(std::uint32_t frame, std::uint64_t stamp) const;
  void note(std::uint32_t frame, std::uint64_t stamp);

  /// Encodes any video. Unless `keepsRecord`, it then removes the record, and the frames that were only for the video.
  void finish(std::uint32_t firstFrame, std::uint32_t endFrame, double fps, bool keepsRecord) const;

 private:
  OutputFiles patterns_;
  std::filesystem::path video_;
  std::filesystem::path record_;
  /// The last that the record gives for each frame.
  std::map<std::uint32_t, std::uint64_t> stamps_;
  std::mutex mutex_;
};

}  // namespace farside
