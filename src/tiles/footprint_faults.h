#pragma once

#include <string>
#include <vector>

#include "farside/error.h"

namespace farside {

/// The outlines of one file that had to be left out. All inline, since the GDAL module uses it too.
class OutlineFaults {
 public:
  /// Runs `work` on one outline or feature, and notes an Error that it throws. Too many end the reading.
  template <class Work>
  void tolerate(Work&& work) {
    try {
      std::forward<Work>(work)();
    } catch (const Error& fault) {
      if (++count_ > kLimit) {
        throw Error(listed_[0].where(),
                    listed_[0].message() + " (the first of over " + std::to_string(kLimit) + " faults)");
      }
      if (count_ <= kListed) listed_.push_back(fault);
    }
  }

  /// For a file of which nothing is left.
  void throwFirst() const {
    if (count_ > 0) throw Error(listed_[0]);
  }

  std::vector<Problem> warnings() const {
    std::vector<Problem> problems;
    problems.reserve(listed_.size() + 1);
    for (const Error& fault : listed_) {
      problems.push_back({Problem::Severity::Warning, fault.where(), "an outline was left out: " + fault.message()});
    }
    if (count_ > kListed) {
      problems.push_back({Problem::Severity::Warning, "", std::to_string(count_) + " outlines in all were left out"});
    }
    return problems;
  }

 private:
  static constexpr std::size_t kListed = 10;
  /// With more, the fault is the file's, such as a wrong coordinate system.
  static constexpr std::size_t kLimit = 1000;

  std::vector<Error> listed_;
  std::size_t count_ = 0;
};

}  // namespace farside
