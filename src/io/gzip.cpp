#include "io/gzip.h"

#include <libdeflate.h>

#include <algorithm>

#include "io/owned.h"
#include "io/text.h"

namespace farside {
namespace {

/// RFC 1952: the last four bytes hold the last member's size. In a damaged file they hold anything.
std::uint64_t statedSize(ByteView bytes) {
  std::uint64_t size = 0;
  for (std::size_t i = 1; i <= 4; ++i) size = size << 8 | bytes[bytes.size() - i];
  return size;
}

Result<Bytes> inflateMembers(ByteView input, std::uint64_t limitBytes) {
  const Owned<libdeflate_decompressor, libdeflate_free_decompressor> inflater(libdeflate_alloc_decompressor());
  const Error tooLarge("", "inflates to over the limit of " + describeBytes(limitBytes) + "; split it into tiles");
  const std::uint64_t stated = statedSize(input);
  const bool plausible = stated <= input.size() * kBestDeflateRatio;

  // Room grows with what really comes out, so a false size allocates little.
  Bytes output(std::min({stated, input.size() * std::uint64_t{32}, limitBytes}));
  std::size_t filled = 0;
  while (isGzip(input)) {
    std::size_t read = 0;
    std::size_t written = 0;
    const libdeflate_result result = libdeflate_gzip_decompress_ex(
        inflater.get(), input.data(), input.size(), output.data() + filled, output.size() - filled, &read, &written);
    if (result == LIBDEFLATE_SUCCESS) {
      input = input.subspan(read);
      filled += written;
    } else if (result != LIBDEFLATE_INSUFFICIENT_SPACE) {
      return Error("", "its gzip data is damaged or cut short; copy or export it again");
    } else if (output.size() == limitBytes || (plausible && stated > limitBytes)) {
      return tooLarge;
    } else {
      output.resize(std::min(output.size() * std::uint64_t{4} + 4096, limitBytes));
    }
  }
  output.resize(filled);
  return output;
}

}  // namespace

bool isGzip(ByteView bytes) { return bytes.size() > 3 && bytes[0] == 0x1f && bytes[1] == 0x8b && bytes[2] == 8; }

Result<Bytes> gunzip(Bytes bytes, std::uint64_t limitBytes) {
  // Twice, since a server may compress a file that a tiler has compressed already.
  for (int layer = 0; layer < 2 && isGzip(bytes); ++layer) {
    Result<Bytes> inflated = inflateMembers(bytes, limitBytes);
    if (!inflated) return inflated;
    bytes = std::move(*inflated);
  }
  return bytes;
}

Bytes gzip(ByteView bytes) {
  const Owned<libdeflate_compressor, libdeflate_free_compressor> deflater(libdeflate_alloc_compressor(6));
  Bytes output(libdeflate_gzip_compress_bound(deflater.get(), bytes.size()));
  output.resize(libdeflate_gzip_compress(deflater.get(), bytes.data(), bytes.size(), output.data(), output.size()));
  return output;
}

}  // namespace farside
