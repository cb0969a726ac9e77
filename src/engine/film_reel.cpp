#include "engine/film_reel.h"

#include <fmt/format.h>

#include <algorithm>
#include <fstream>
#include <regex>
#include <reproc++/run.hpp>

#include "cosmos/dice.h"
#include "io/files.h"
#include "io/text.h"

namespace farside {
namespace {

constexpr const char* kVideoFrames = "%07d.png";

std::filesystem::path numbered(const std::filesystem::path& pattern, std::uint32_t frame) {
  static const std::regex kForm("([^%]*)%(0[1-9])?d([^%]*)");
  const std::string name = pattern.filename().string();
  std::smatch parts;
  if (!std::regex_match(name, parts, kForm)) {
    throw UsageError(pattern.string(), "needs one place for the frame's number in its name, as in frames/%05d.png");
  }
  return pattern.parent_path() /
         fmt::format("{}{:0{}}{}", parts.str(1), frame, parts[2].matched ? std::stoi(parts.str(2)) : 1, parts.str(3));
}

/// It runs in `folder`, so that no name of the user's is on its command line.
void runFfmpeg(std::vector<std::string> words, const std::filesystem::path& folder,
               const std::filesystem::path& video) {
  words.insert(words.begin(), {"ffmpeg", "-nostdin", "-loglevel", "error"});
  const std::string where = folder.string();
  reproc::options options;
  options.working_directory = where.empty() ? nullptr : where.c_str();
  options.redirect.err.type = reproc::redirect::pipe;
  std::string said;
  const auto [status, error] = reproc::run(words, options, reproc::sink::null, reproc::sink::string(said));
  if (error)
    throw Error(video.string(), "needs ffmpeg on the PATH; install it, or write frames such as frames/%05d.png");
  if (status != 0) throw Error(video.string(), fmt::format("ffmpeg failed: {}", splitOnce(said, '\n').first));
}

}  // namespace

Reel::Reel(const FilmPlan& plan) : patterns_(plan.files) {
  if (lowerCase(patterns_.image.extension().string()) == ".mp4") {
    video_ = patterns_.image;
    runFfmpeg({"-version"}, {}, video_);
    patterns_.image = std::filesystem::path(video_.string() + ".frames") / kVideoFrames;
  }
  const OutputFiles first = filesOf(0);
  std::string run = fmt::format("{}:{}", plan.firstFrame, plan.endFrame.value_or(0));
  for (const auto member : OutputFiles::kAll) {
    if ((first.*member).has_parent_path()) makeFolder((first.*member).parent_path());
    run += (patterns_.*member).filename().string();
  }
  // Runs that share a folder each have their own.
  record_ = first.image.parent_path() / fmt::format(".farside-{:016x}", seedFromText(run));
  std::ifstream record(record_);
  std::uint32_t frame = 0;
  for (std::uint64_t stamp = 0; record >> frame >> stamp;) stamps_[frame] = stamp;
}

OutputFiles Reel::filesOf(std::uint32_t frame) const {
  OutputFiles files;
  for (const auto member : OutputFiles::kAll) {
    if (!(patterns_.*member).empty()) files.*member = numbered(patterns_.*member, frame);
  }
  return files;
}

bool Reel::has(std::uint32_t frame, std::uint64_t stamp) const {
  const OutputFiles files = filesOf(frame);
  const auto found = stamps_.find(frame);
  return found != stamps_.end() && found->second == stamp && std::ranges::all_of(OutputFiles::kAll, [&](auto member) {
           return (files.*member).empty() || exists(files.*member);
         });
}

void Reel::note(std::uint32_t frame, std::uint64_t stamp) {
  const std::scoped_lock lock(mutex_);
  std::ofstream(record_, std::ios::app) << fmt::format("{} {}\n", frame, stamp);
}

void Reel::finish(std::uint32_t firstFrame, std::uint32_t endFrame, double fps, bool keepsRecord) const {
  const std::filesystem::path folder = patterns_.image.parent_path();
  if (isVideo()) {
    runFfmpeg({"-y",
               "-framerate",
               fmt::to_string(fps),
               "-start_number",
               fmt::to_string(firstFrame),
               "-i",
               kVideoFrames,
               "-frames:v",
               fmt::to_string(endFrame - firstFrame),
               "-vf",
               "scale=out_color_matrix=bt709,format=yuv420p",
               "-colorspace",
               "bt709",
               "-color_primaries",
               "bt709",
               "-color_trc",
               "iec61966-2-1",
               "-c:v",
               "libx264",
               "-preset",
               "fast",
               "-crf",
               "17",
               "-movflags",
               "+faststart",
               "film.mp4"},
              folder, video_);
    std::filesystem::rename(folder / "film.mp4", video_);
  }
  if (keepsRecord) return;
  std::filesystem::remove(record_);
  for (std::uint32_t frame = firstFrame; frame < endFrame && isVideo(); ++frame)
    std::filesystem::remove(filesOf(frame).image);
  if (isVideo() && std::filesystem::is_empty(folder)) std::filesystem::remove(folder);
}

}  // namespace farside
