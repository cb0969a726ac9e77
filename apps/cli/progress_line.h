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
  explicit ProgressLine(std::string doing) : doing_(std::move(doing)) {}
  ProgressLine(const ProgressLine&) = delete;
  ProgressLine& operator=(const ProgressLine&) = delete;
  ~ProgressLine() {
    if (shown_ >= 0) std::fputc('\n', stderr);
  }

  void operator()(std::uint64_t done, std::uint64_t all) {
    if (shown_ < 0) fmt::print(stderr, "farside: {}:", doing_);
    const auto percent = static_cast<int>(100 * done / all);
    if (shown_ < 0 || percent / 10 > shown_ / 10) {
      fmt::print(stderr, " {}%", percent);
    } else if (percent > shown_) {
      std::fputc('.', stderr);
    }
    shown_ = percent;
  }

 private:
  std::string doing_;
  int shown_ = -1;
};

}  // namespace farside
