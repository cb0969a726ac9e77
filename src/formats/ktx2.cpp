#include "farside/error.h"
#include "formats/image_decoders.h"

#ifdef FARSIDE_HAS_BASIS
#include <basisu_transcoder.h>

#include <array>
#include <limits>
#include <mutex>

#include "formats/binary.h"
#endif

namespace farside {

#ifdef FARSIDE_HAS_BASIS

namespace {

constexpr const char* kWhat = "KTX2 image";

/// The transcoder's own checks add offsets to lengths in ways that can wrap round, so they are made here first.
/// Returns the largest level.
ByteView checkRanges(ByteView bytes) {
  ByteReader reader(bytes);
  reader.take(offsetof(basist::ktx2_header, m_dfd_byte_offset), kWhat);
  const auto [formatOffset, formatSize, keysOffset, keysSize] = reader.read<std::array<std::uint32_t, 4>>(kWhat);
  const auto [globalOffset, globalSize, levelOffset, levelSize] = reader.read<std::array<std::uint64_t, 4>>(kWhat);
  slice(bytes, formatOffset, formatSize, kWhat);
  slice(bytes, keysOffset, keysSize, kWhat);
  slice(bytes, globalOffset, globalSize, kWhat);
  return slice(bytes, levelOffset, levelSize, kWhat);
}

}  // namespace

bool canDecodeKtx2() { return true; }

Image decodeKtx2(ByteView file) {
  static std::once_flag tablesBuilt;
  std::call_once(tablesBuilt, basist::basisu_transcoder_init);

  // The transcoder reads uncompressed blocks as words, and a tile may hold an image at any alignment.
  const Bytes bytes(file.begin(), file.end());
  const ByteView level = checkRanges(bytes);
  basist::ktx2_transcoder transcoder;
  if (bytes.size() > std::numeric_limits<std::uint32_t>::max() ||
      !transcoder.init(bytes.data(), static_cast<std::uint32_t>(bytes.size())) ||
      !(transcoder.is_etc1s() || transcoder.is_uastc()) || transcoder.get_layers() > 1 || transcoder.get_faces() > 1) {
    throw Error("", "the KTX2 image is corrupt, or is not one flat ETC1S or UASTC image; encode it as one of those");
  }
  Image image = allocateImage(transcoder.get_width(), transcoder.get_height());
  // The transcoder allocates whatever the file says that a level inflates to. UASTC takes a byte a texel.
  const std::uint64_t inflatedSize = transcoder.get_level_index()[0].m_uncompressed_byte_length.get_uint64();
  const bool isAligned = transcoder.get_header().m_supercompression_scheme != basist::KTX2_SS_NONE ||
                         (level.data() - bytes.data()) % 4 == 0;
  const bool started = isAligned && inflatedSize <= std::uint64_t{image.width + 3} * (image.height + 3) &&
                       transcoder.start_transcoding();
  if (started && !transcoder.get_etc1s_image_descs().empty()) {
    const basist::ktx2_etc1s_image_desc& slices = transcoder.get_etc1s_image_descs()[0];
    slice(level, slices.m_rgb_slice_byte_offset, slices.m_rgb_slice_byte_length, kWhat);
    slice(level, slices.m_alpha_slice_byte_offset, slices.m_alpha_slice_byte_length, kWhat);
  }
  if (!started || !transcoder.transcode_image_level(0, 0, 0, image.rgba.data(), image.width * image.height,
                                                    basist::transcoder_texture_format::cTFRGBA32)) {
    throw Error("", "the KTX2 image is cut short or corrupt");
  }
  return image;
}

#else

bool canDecodeKtx2() { return false; }

Image decodeKtx2(ByteView /*bytes*/) {
  throw Error("",
              "this build cannot read KTX2 images, since it lacks the Basis Universal transcoder; "
              "delete the build folder and build again with a network connection");
}

#endif

}  // namespace farside
