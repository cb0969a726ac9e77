#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <variant>

#include "core/result.h"
#include "io/file_part.h"

namespace farside {

bool isZip(ByteView start);

/// A .3tz or other ZIP archive. It reads nothing itself but says which bytes it needs, so a disk and a server's byte
/// ranges serve alike, no thread waits for the network, and no file stays open. Safe from any thread.
class Archive {
 public:
  struct Entry {
    std::string name;
    Bytes bytes;
  };

  explicit Archive(std::uint64_t limitBytes);
  ~Archive();

  /// An entry, or else the range to read and pass as `part` in another call. An empty name stands for the root
  /// tileset. Throws an Error whose `where` is empty.
  std::variant<Entry, ByteRange> read(std::string name, std::optional<FilePart> part);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace farside
