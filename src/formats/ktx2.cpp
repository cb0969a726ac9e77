#include "farside/error.h"
#include "formats/image_decoders.h"

#ifdef FARSIDE_HAS_BASIS
#include <basisu_transcoder.h>

#include <limits>
#include <mutex>
#endif

namespace farside {

#ifdef FARSIDE_HAS_BASIS

bool canDecodeKtx2() { return true; }

Image decodeKtx2(ByteView bytes) {
  static std::once_flag tablesBuilt;
  std::call_once(tablesBuilt, basist::basisu_transcoder_init);

  basist::ktx2_transcoder transcoder;
  if (bytes.size() > std::numeric_limits<std::uint32_t>::max() ||
      !transcoder.init(bytes.data(), static_cast<std::uint32_t>(bytes.size())) ||
      !(transcoder.is_etc1s() || transcoder.is_uastc())) {
    throw Error("", "the KTX2 image is corrupt, or is neither ETC1S nor UASTC; encode it as one of those");
  }
  Image image = allocateImage(transcoder.get_width(), transcoder.get_height());
  // The transcoder allocates whatever the file says that a level inflates to. UASTC takes a byte a texel.
  const std::uint64_t mostBytes = std::uint64_t{image.width + 3} * (image.height + 3) *
                                  std::max(transcoder.get_layers(), 1U) * transcoder.get_faces();
  if (transcoder.get_layers() > 1 ||
      transcoder.get_level_index()[0].m_uncompressed_byte_length.get_uint64() > mostBytes ||
      !transcoder.start_transcoding() ||
      !transcoder.transcode_image_level(0, 0, 0, image.rgba.data(), image.width * image.height,
                                        basist::transcoder_texture_format::cTFRGBA32)) {
    throw Error("", "the KTX2 image is cut short or corrupt, or is an array");
  }
  return image;
}

#else

bool canDecodeKtx2() { return false; }

Image decodeKtx2(ByteView /*bytes*/) {
  throw Error("",
              "this build cannot read KTX2 images, since it could not get the Basis Universal transcoder; "
              "delete the build folder and build again with a network connection");
}

#endif

}  // namespace farside
