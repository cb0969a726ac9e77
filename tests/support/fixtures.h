#pragma once

#include <cstdint>
#include <filesystem>
#include <string_view>

#include "core/hash.h"
#include "space/vectors.h"

namespace farside::test {

/// A file in the `shared` folder beside the checkout, which may be absent.
std::filesystem::path sharedFile(std::string_view below);

#define SKIP_WITHOUT(path) \
  if (!std::filesystem::exists(path)) GTEST_SKIP() << (path) << " is absent"

/// A new folder that is removed with all that is in it.
class TempFolder {
 public:
  TempFolder();
  TempFolder(const TempFolder&) = delete;
  TempFolder& operator=(const TempFolder&) = delete;
  ~TempFolder();

  const std::filesystem::path& path() const { return path_; }
  /// Writes a file, with any folders that it needs, and returns its path.
  std::filesystem::path write(const std::filesystem::path& name, std::string_view bytes) const;

 private:
  std::filesystem::path path_;
};

/// Seeded numbers for property tests, the same with every standard library.
class Random {
 public:
  explicit Random(std::uint64_t seed) : seed_(seed) {}

  double between(double low, double high) { return low + (high - low) * unitFromHash(hashCombine(seed_, ++count_)); }
  std::uint32_t below(std::size_t end) { return static_cast<std::uint32_t>(between(0, static_cast<double>(end))); }
  glm::dvec3 inCube(double half) { return {between(-half, half), between(-half, half), between(-half, half)}; }

 private:
  std::uint64_t seed_;
  std::uint64_t count_ = 0;
};

}  // namespace farside::test
