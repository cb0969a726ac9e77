#pragma once

#include <fmt/format.h>

#include <cstdint>
#include <cstdio>
#include <string>
#include <utility>

namespace farside {

/// A line on standard error that only grows, so it reads as well in a log as on a terminal.
class ProgressLine {
 public:
  explicit ProgressLine(std::string name) : name_(std::move(name)) {}
  ProgressLine(const ProgressLine&) = delete;
  ProgressLine& operator=(const ProgressLine&) = delete;
  ~ProgressLine() {
    if (hasBegun_) std::fputc('\n', stderr);
  }

  void operator()(std::uint64_t bytesDone, std::uint64_t bytes) {
    if (!std::exchange(hasBegun_, true)) fmt::print(stderr, "farside: downloading {}:", name_);
    fmt::print(stderr, " {}%", 100 * bytesDone / bytes);
  }

 private:
  std::string name_;
  bool hasBegun_ = false;
};

}  // namespace farside
