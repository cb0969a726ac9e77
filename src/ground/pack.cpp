#include "ground/pack.h"

#include "formats/binary.h"
#include "io/gzip.h"

namespace farside {
namespace {

// The file is a count of parts, where each starts and the last ends, and the parts. Each is gzipped zigzag varints.
constexpr std::uint32_t kWord = sizeof(std::uint32_t);
constexpr std::uint32_t kMore = 128;

}  // namespace

Pack::Pack(const std::filesystem::path& path) : path_(path) {
  const Bytes head = *readFilePart(path, 0, kWord);
  const std::uint64_t count = ByteReader(head).read<std::uint32_t>(path.string());
  const Bytes table = *readFilePart(path, kWord, kWord * (count + 1));
  ByteReader reader(table);
  for (std::uint64_t i = 0; i <= count; ++i) offsets_.push_back(reader.read<std::uint32_t>("the table of parts"));
  if (offsets_.back() != *fileSize(path)) throw Error(path.string(), "is damaged; install Farside again");
}

void Pack::write(const std::filesystem::path& path, std::span<const Part> parts) {
  const auto count = static_cast<std::uint32_t>(parts.size());
  std::vector<std::uint32_t> words = {count, kWord * (count + 2)};
  Bytes bodies;
  for (const Part& part : parts) {
    Bytes plain;
    for (const std::int32_t number : part) {
      std::uint32_t bits = static_cast<std::uint32_t>(number) << 1 ^ static_cast<std::uint32_t>(number >> 31);
      for (; bits >= kMore; bits /= kMore) plain.push_back(bits % kMore + kMore);
      plain.push_back(bits);
    }
    append(bodies, gzip(plain));
    words.push_back(words[1] + static_cast<std::uint32_t>(bodies.size()));
  }
  Bytes file;
  append(file, asBytes(words));
  append(file, bodies);
  writeFile(path, file);
}

Pack::Part Pack::part(std::size_t index) const {
  const Bytes plain = *gunzip(*readFilePart(path_, offsets_.at(index), offsets_.at(index + 1) - offsets_[index]));
  Part part;
  part.reserve(plain.size());
  std::uint32_t bits = 0;
  std::uint32_t place = 1;
  for (const std::uint8_t byte : plain) {
    bits += byte % kMore * place;
    place *= kMore;
    if (byte >= kMore) continue;
    part.push_back(static_cast<std::int32_t>(bits >> 1 ^ (0 - (bits & 1))));
    bits = 0;
    place = 1;
  }
  return part;
}

}  // namespace farside
