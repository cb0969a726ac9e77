#include "io/archive.h"

#include <fmt/format.h>
#include <libdeflate.h>
#include <zip.h>
#include <zstd.h>

#include <algorithm>
#include <cstring>
#include <mutex>

#include "io/gzip.h"
#include "io/local_root.h"
#include "io/owned.h"
#include "io/text.h"

namespace farside {
namespace {

/// Covers the end record with the longest comment, and the whole directory of most archives.
constexpr std::uint64_t kTailBytes = 128 << 10;
/// An entry's data follows a name and extra fields whose length the directory does not give: first a usual
/// allowance for the extra fields, then the most there can be.
constexpr std::uint64_t kUsualHeaderBytes = 256;
constexpr std::uint64_t kLongestHeaderBytes = 30 + 2 * 65535;
/// Zstandard's number before version 6.3.8 of the ZIP specification.
constexpr int kOldZstdMethod = 20;

Error damage() { return {"", "the archive is damaged, cut short or not a ZIP file; copy or export it again"}; }

/// What libzip sees: a file of which only some parts are at hand.
struct SparseFile {
  FilePart tail;
  const FilePart* extra = nullptr;
  std::uint64_t position = 0;
  /// The first offset that was read but not at hand. It reads as zeros, since libzip never forgets a failed read.
  std::optional<std::uint64_t> missed;
  zip_error_t error{};

  std::int64_t read(void* out, std::uint64_t count) {
    count = std::min(count, tail.fileBytes - position);
    const auto covers = [&](const FilePart* part) {
      return part != nullptr && position >= part->offset && position + count <= part->offset + part->bytes.size();
    };
    if (const FilePart* part = covers(extra) ? extra : &tail; covers(part)) {
      std::memcpy(out, part->bytes.data() + (position - part->offset), count);
    } else {
      std::memset(out, 0, count);
      missed = missed.value_or(position);
    }
    position += count;
    return static_cast<std::int64_t>(count);
  }

  static zip_int64_t command(void* self, void* data, zip_uint64_t length, zip_source_cmd_t what) {
    SparseFile& file = *static_cast<SparseFile*>(self);
    switch (what) {
      case ZIP_SOURCE_SUPPORTS:
        return ZIP_SOURCE_SUPPORTS_SEEKABLE;
      case ZIP_SOURCE_OPEN:
        file.position = 0;
        return 0;
      case ZIP_SOURCE_READ:
        return file.read(data, length);
      case ZIP_SOURCE_TELL:
        return static_cast<zip_int64_t>(file.position);
      case ZIP_SOURCE_SEEK: {
        const zip_int64_t to =
            zip_source_seek_compute_offset(file.position, file.tail.fileBytes, data, length, &file.error);
        if (to >= 0) file.position = to;
        return to >= 0 ? 0 : -1;
      }
      case ZIP_SOURCE_STAT:
        static_cast<zip_stat_t*>(data)->size = file.tail.fileBytes;
        static_cast<zip_stat_t*>(data)->valid |= ZIP_STAT_SIZE;
        return sizeof(zip_stat_t);
      case ZIP_SOURCE_ERROR:
        return zip_error_to_data(&file.error, data, length);
      default:
        return 0;
    }
  }
};

/// Not left to libzip, which may lack Zstandard and would have to hold the archive's lock.
Bytes decompress(Bytes packed, const zip_stat_t& stat) {
  Bytes bytes;
  if (stat.comp_method == ZIP_CM_STORE) {
    bytes = std::move(packed);
  } else if (stat.comp_method == ZIP_CM_DEFLATE) {
    if (stat.size > packed.size() * kBestDeflateRatio) throw damage();
    bytes.resize(stat.size);
    const Owned<libdeflate_decompressor, libdeflate_free_decompressor> inflater(libdeflate_alloc_decompressor());
    libdeflate_deflate_decompress(inflater.get(), packed.data(), packed.size(), bytes.data(), bytes.size(), nullptr);
  } else if (stat.comp_method == ZIP_CM_ZSTD || stat.comp_method == kOldZstdMethod) {
    bytes.resize(stat.size);
    ZSTD_decompress(bytes.data(), bytes.size(), packed.data(), packed.size());
  } else {
    throw Error("", fmt::format("is packed by ZIP method {}; pack it with deflate or Zstandard", stat.comp_method));
  }
  // This also catches whatever went wrong in a decompressor.
  if (libdeflate_crc32(0, bytes.data(), bytes.size()) != stat.crc) throw damage();
  return bytes;
}

}  // namespace

bool isZip(ByteView start) { return asText(start).starts_with("PK\3\4"); }

struct Archive::State {
  std::uint64_t limitBytes = 0;
  std::mutex mutex;
  SparseFile file;
  Owned<zip_t, zip_discard> zip;

  ByteRange withinLimit(ByteRange range) const {
    if (range.count <= limitBytes) return range;
    throw Error("", "holds more than the limit of " + describeBytes(limitBytes) + " for one file; split it into tiles");
  }

  /// Reads the directory, which is at the end, or says what more of the end it needs.
  std::optional<ByteRange> open(std::optional<FilePart> part) {
    if (part && part->offset + part->bytes.size() == part->fileBytes) {
      file.tail = std::move(*part);
    } else if (part) {
      throw damage();
    } else if (file.tail.bytes.empty()) {
      return ByteRange{std::nullopt, kTailBytes};
    }
    if (file.tail.bytes.empty()) throw damage();
    file.missed.reset();
    zip_source_t* source = zip_source_function_create(SparseFile::command, &file, nullptr);
    zip.reset(zip_open_from_source(source, ZIP_RDONLY, nullptr));
    if (!zip) zip_source_free(source);
    if (!file.missed) return zip ? std::nullopt : throw damage();
    zip.reset();
    return withinLimit({file.missed, file.tail.fileBytes - *file.missed});
  }

  std::string rootName() const {
    if (zip_name_locate(zip.get(), "tileset.json", 0) >= 0) return "tileset.json";
    std::vector<std::string> names;
    for (zip_int64_t i = 0; i < zip_get_num_entries(zip.get(), 0); ++i) {
      if (const char* name = zip_get_name(zip.get(), i, 0)) std::ranges::replace(names.emplace_back(name), '\\', '/');
    }
    return chooseRoot(std::move(names), "");
  }

  zip_stat_t find(std::string name) const {
    zip_stat_t stat{};
    if (zip_stat(zip.get(), name.c_str(), 0, &stat) != 0) {
      std::ranges::replace(name, '/', '\\');  // As some archivers on Windows write them.
      if (zip_stat(zip.get(), name.c_str(), 0, &stat) != 0) throw Error("", "is not in the archive; export it again");
    }
    if (stat.encryption_method != ZIP_EM_NONE) throw Error("", "is encrypted; pack it without a password");
    withinLimit({0, std::max(stat.size, stat.comp_size)});
    if (stat.comp_size > file.tail.fileBytes) throw damage();
    return stat;
  }

  /// An entry as it is stored, or nothing if `file.missed` is set.
  Bytes readPacked(const zip_stat_t& stat, const FilePart* part) {
    file.missed.reset();
    file.extra = part;
    const Owned<zip_file_t, zip_fclose> entry(zip_fopen_index(zip.get(), stat.index, ZIP_FL_COMPRESSED));
    Bytes packed(entry && !file.missed ? stat.comp_size : 0);
    const bool whole = entry && zip_fread(entry.get(), packed.data(), packed.size()) == std::ssize(packed);
    file.extra = nullptr;
    if (!whole && !file.missed) throw damage();
    return packed;
  }
};

Archive::Archive(std::uint64_t limitBytes) : state_(std::make_unique<State>()) { state_->limitBytes = limitBytes; }

Archive::~Archive() = default;

std::variant<Archive::Entry, ByteRange> Archive::read(std::string name, std::optional<FilePart> part) {
  State& state = *state_;
  std::unique_lock lock(state.mutex);
  if (!state.zip) {
    if (const std::optional<ByteRange> needed = state.open(std::exchange(part, std::nullopt))) return *needed;
  }
  if (part && part->fileBytes != state.file.tail.fileBytes) {
    throw Error("", "the archive changed while it was being read; open it again");
  }
  if (name.empty()) name = state.rootName();
  const zip_stat_t stat = state.find(name);
  Bytes packed = state.readPacked(stat, part ? &*part : nullptr);
  if (const std::optional<std::uint64_t> missed = state.file.missed) {
    const std::uint64_t usual = name.size() + kUsualHeaderBytes + stat.comp_size;
    const bool usualWasShort = part && *missed >= part->offset && *missed - part->offset < usual + kLongestHeaderBytes;
    const std::uint64_t offset = usualWasShort ? part->offset : *missed;
    const std::uint64_t count = usualWasShort ? *missed - offset + usual + kLongestHeaderBytes : usual;
    return ByteRange{offset, std::min(count, state.file.tail.fileBytes - offset)};
  }
  lock.unlock();
  return Entry{std::move(name), decompress(std::move(packed), stat)};
}

}  // namespace farside
