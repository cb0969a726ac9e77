#include "io/files.h"

#include <fmt/format.h>

#include <algorithm>
#include <cerrno>
#include <fstream>
#include <random>

#include "io/text.h"

namespace farside {
namespace {

namespace fs = std::filesystem;

std::error_code lastError() { return {errno, std::generic_category()}; }

Error readError(const fs::path& path, std::error_code code) {
  if (code == std::errc::no_such_file_or_directory || code == std::errc::not_a_directory) {
    return {path.string(), "no such file; check the name and its upper and lower case"};
  }
  if (code == std::errc::permission_denied) return {path.string(), "no permission to read it; change its permissions"};
  return {path.string(), "cannot be read: " + code.message()};
}

Error writeError(const fs::path& path, std::error_code code) {
  const auto message = [&]() -> std::string {
    if (code == std::errc::no_such_file_or_directory || code == std::errc::not_a_directory) {
      return fmt::format("the folder {} does not exist; create it first", path.parent_path().string());
    }
    if (code == std::errc::permission_denied || code == std::errc::operation_not_permitted ||
        code == std::errc::read_only_file_system) {
      return "no permission to write there; choose another place";
    }
    if (code == std::errc::no_space_on_device) return "the disk is full; free some space or choose another disk";
    if (code == std::errc::is_a_directory) return "is a folder; name a file";
    return "cannot be written: " + code.message();
  };
  return {path.string(), message()};
}

Bytes readExactly(const fs::path& path, std::uint64_t offset, std::uint64_t count) {
  std::ifstream file(path, std::ios::binary);
  if (!file) throw readError(path, lastError());
  Bytes bytes(count);
  file.seekg(static_cast<std::streamoff>(offset));
  if (!file.read(reinterpret_cast<char*>(bytes.data()), static_cast<std::streamsize>(count))) {
    throw Error(path.string(), "ended while it was being read; wait until nothing writes to it");
  }
  return bytes;
}

std::error_code writeInPlace(const fs::path& path, ByteView bytes, std::ios::openmode mode = std::ios::trunc) {
  std::ofstream file(path, std::ios::binary | mode);
  if (!file) return lastError();
  file << asText(bytes);
  file.close();
  return file ? std::error_code() : lastError();
}

void writeOrThrow(const fs::path& path, ByteView bytes, std::ios::openmode mode) {
  if (const std::error_code code = writeInPlace(path, bytes, mode)) throw writeError(path, code);
}

/// Writes a hidden file beside `path`, and then either renames it over `path` or removes it.
void writeBeside(const fs::path& path, ByteView bytes, bool keep) {
  std::error_code code;
  const fs::file_status status = fs::status(path, code);
  if (fs::is_directory(status)) throw writeError(path, std::make_error_code(std::errc::is_a_directory));
  if (fs::is_other(status)) {
    // A rename would replace the device or pipe itself.
    if (keep) writeOrThrow(path, bytes, std::ios::trunc);
    return;
  }

  // A rename would also replace a link, or a write-protected file.
  const bool replaces = fs::exists(status);
  if (replaces) writeOrThrow(path, {}, std::ios::app);
  const fs::path target = replaces ? fs::canonical(path, code) : path;
  const fs::path draft = target.parent_path() / fmt::format(".farside-{:08x}.part", std::random_device()());

  code = writeInPlace(draft, bytes);
  std::error_code ignored;
  if (!code && replaces) fs::permissions(draft, status.permissions(), ignored);
  if (!code && keep) fs::rename(draft, target, code);
  if (code || !keep) fs::remove(draft, ignored);
  if (code) throw writeError(path, code);
}

}  // namespace

Result<std::uint64_t> fileSize(const fs::path& path) {
  std::error_code code;
  const fs::file_status status = fs::status(path, code);
  if (code) return readError(path, code);
  if (fs::is_directory(status)) return Error(path.string(), "is a folder; name a file in it");
  if (!fs::is_regular_file(status)) return Error(path.string(), "is a device or a pipe; name a regular file");
  const std::uint64_t size = fs::file_size(path, code);
  if (code) return readError(path, code);
  return size;
}

Result<Bytes> readFile(const fs::path& path, std::uint64_t limitBytes) {
  return attempt([&] {
    const std::uint64_t size = *fileSize(path);
    if (size > limitBytes) {
      throw Error(path.string(), fmt::format("holds {}, over the limit of {} for one file; split it into tiles",
                                             describeBytes(size), describeBytes(limitBytes)));
    }
    return readExactly(path, 0, size);
  });
}

Result<Bytes> readFilePart(const fs::path& path, std::uint64_t offset, std::uint64_t count) {
  return attempt([&] {
    const std::uint64_t size = *fileSize(path);
    return offset < size ? readExactly(path, offset, std::min(count, size - offset)) : Bytes();
  });
}

void writeFile(const fs::path& path, ByteView bytes) { writeBeside(path, bytes, true); }

void makeFolder(const fs::path& path) {
  std::error_code code;
  fs::create_directories(path, code);
  if (code) throw Error(path.string(), "this folder cannot be made: " + code.message());
}

void checkWritable(const fs::path& path) { writeBeside(path, {}, false); }

}  // namespace farside
