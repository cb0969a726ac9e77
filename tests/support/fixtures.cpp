#include "support/fixtures.h"

#include <fstream>
#include <random>
#include <string>

namespace farside::test {

std::filesystem::path sharedFile(std::string_view below) {
  return std::filesystem::path(FARSIDE_SOURCE_FOLDER).parent_path() / "shared" / below;
}

TempFolder::TempFolder() {
  do {
    path_ = std::filesystem::temp_directory_path() / ("farside-" + std::to_string(std::random_device()()));
  } while (!std::filesystem::create_directory(path_));
}

TempFolder::~TempFolder() {
  std::error_code ignored;
  std::filesystem::remove_all(path_, ignored);
}

std::filesystem::path TempFolder::write(const std::filesystem::path& name, std::string_view bytes) const {
  std::filesystem::path file = path_ / name;
  std::filesystem::create_directories(file.parent_path());
  std::ofstream(file, std::ios::binary) << bytes;
  return file;
}

}  // namespace farside::test
