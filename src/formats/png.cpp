#include <fmt/format.h>
#include <libdeflate.h>
#include <png.h>

#include <algorithm>
#include <array>
#include <csetjmp>
#include <memory>
#include <new>

#include "formats/binary.h"
#include "formats/image_codec.h"
#include "formats/image_decoders.h"

namespace farside {
namespace {

/// libpng's simplified interface converts gamma, which would change heights and normals, so this uses the full one.
class PngReader {
 public:
  explicit PngReader(ByteView bytes)
      : rest_(bytes),
        png_(png_create_read_struct(PNG_LIBPNG_VER_STRING, this, onError, [](png_structp, const char*) {})),
        info_(png_create_info_struct(png_)) {
    if (!info_) throw std::bad_alloc();
    png_set_read_fn(png_, this, onRead);
  }
  PngReader(const PngReader&) = delete;
  PngReader& operator=(const PngReader&) = delete;
  ~PngReader() { png_destroy_read_struct(&png_, &info_, nullptr); }

  Image read() {
    // libpng reports errors only by longjmp, so nothing with a destructor may be alive below this line.
    if (setjmp(png_jmpbuf(png_))) {  // NOLINT(modernize-avoid-setjmp-longjmp)
      throw Error("", fmt::format("the PNG image cannot be read ({})", failure_));
    }
    png_set_keep_unknown_chunks(png_, PNG_HANDLE_CHUNK_NEVER, nullptr, -1);
    png_read_info(png_, info_);
    image_ = allocateImage(png_get_image_width(png_, info_), png_get_image_height(png_, info_));
    png_set_expand(png_);
    png_set_scale_16(png_);
    png_set_gray_to_rgb(png_);
    png_set_add_alpha(png_, 0xff, PNG_FILLER_AFTER);
    const int passes = png_set_interlace_handling(png_);
    png_read_update_info(png_, info_);
    for (int pass = 0; pass < passes; ++pass) {
      for (std::size_t y = 0; y < image_.height; ++y) png_read_row(png_, &image_.rgba[y * image_.width * 4], nullptr);
    }
    return std::move(image_);
  }

 private:
  static void onError(png_structp png, const char* message) {
    static_cast<PngReader*>(png_get_error_ptr(png))->failure_ = message;
    png_longjmp(png, 1);
  }

  static void onRead(png_structp png, png_bytep destination, std::size_t size) {
    ByteView& rest = static_cast<PngReader*>(png_get_io_ptr(png))->rest_;
    if (size > rest.size()) png_error(png, "it is cut short");
    std::copy_n(rest.begin(), size, destination);
    rest = rest.subspan(size);
  }

  ByteView rest_;
  std::string failure_;
  Image image_;
  png_structp png_;
  png_infop info_;
};

void appendBigEndian(Bytes& bytes, std::uint32_t value) {
  for (const int shift : {24, 16, 8, 0}) bytes.push_back(static_cast<std::uint8_t>(value >> shift));
}

void appendChunk(Bytes& file, std::string_view type, ByteView data) {
  appendBigEndian(file, static_cast<std::uint32_t>(data.size()));
  const std::size_t start = file.size();
  append(file, asBytes(type));
  append(file, data);
  appendBigEndian(file, libdeflate_crc32(0, &file[start], file.size() - start));
}

/// RGB rows, each as its difference from the row above: the filter that gains most for its cost on rendered frames.
Bytes filteredRows(const Image& image) {
  constexpr std::uint8_t kFilterUp = 2;
  const std::size_t rowSize = std::size_t{image.width} * 4;
  const Bytes zeros(rowSize);
  Bytes rows((std::size_t{image.width} * 3 + 1) * image.height);
  std::uint8_t* out = rows.data();
  for (std::size_t y = 0; y < image.height; ++y) {
    const std::uint8_t* row = &image.rgba[y * rowSize];
    const std::uint8_t* above = y > 0 ? row - rowSize : zeros.data();
    *out++ = kFilterUp;
    for (std::size_t x = 0; x < rowSize; x += 4, out += 3) {
      out[0] = row[x] - above[x];
      out[1] = row[x + 1] - above[x + 1];
      out[2] = row[x + 2] - above[x + 2];
    }
  }
  return rows;
}

Bytes compressFast(ByteView bytes) {
  const std::unique_ptr<libdeflate_compressor, decltype(&libdeflate_free_compressor)> compressor(
      libdeflate_alloc_compressor(1), libdeflate_free_compressor);
  if (!compressor) throw std::bad_alloc();
  Bytes packed(libdeflate_zlib_compress_bound(compressor.get(), bytes.size()));
  packed.resize(libdeflate_zlib_compress(compressor.get(), bytes.data(), bytes.size(), packed.data(), packed.size()));
  return packed;
}

}  // namespace

Image decodePng(ByteView bytes) { return PngReader(bytes).read(); }

// libpng compresses through zlib, which takes several times as long as libdeflate.
Bytes encodePng(const Image& image) {
  constexpr std::array<std::uint8_t, 5> kEightBitRgb{8, 2, 0, 0, 0};
  constexpr std::uint8_t kPerceptualIntent = 0;
  Bytes header;
  appendBigEndian(header, image.width);
  appendBigEndian(header, image.height);
  append(header, kEightBitRgb);

  Bytes file{0x89, 'P', 'N', 'G', '\r', '\n', 0x1a, '\n'};
  appendChunk(file, "IHDR", header);
  appendChunk(file, "sRGB", bytesOf(kPerceptualIntent));
  appendChunk(file, "IDAT", compressFast(filteredRows(image)));
  appendChunk(file, "IEND", {});
  return file;
}

}  // namespace farside
