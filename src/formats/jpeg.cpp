#include <fmt/format.h>
#include <turbojpeg.h>

#include <memory>
#include <new>

#include "formats/image_codec.h"
#include "formats/image_decoders.h"

namespace farside {
namespace {

// Encoders write about ten scans; each costs a pass over the whole image.
constexpr int kMaxProgressiveScans = 100;

using Codec = std::unique_ptr<void, decltype(&tj3Destroy)>;

Codec openCodec(int direction) {
  Codec codec(tj3Init(direction), tj3Destroy);
  if (!codec) throw std::bad_alloc();
  return codec;
}

/// Warnings such as stray bytes between markers leave the picture whole, but a premature end leaves it grey.
void checkDecoding(const Codec& codec, int status) {
  if (status == 0) return;
  const std::string_view message = tj3GetErrorStr(codec.get());
  const bool endsEarly = message.contains("remature end");
  if (endsEarly || tj3GetErrorCode(codec.get()) == TJERR_FATAL) {
    throw Error("", fmt::format("the JPEG image cannot be read ({})", message));
  }
}

}  // namespace

Image decodeJpeg(ByteView bytes) {
  const Codec codec = openCodec(TJINIT_DECOMPRESS);
  tj3Set(codec.get(), TJPARAM_SCANLIMIT, kMaxProgressiveScans);
  checkDecoding(codec, tj3DecompressHeader(codec.get(), bytes.data(), bytes.size()));
  Image image = allocateImage(tj3Get(codec.get(), TJPARAM_JPEGWIDTH), tj3Get(codec.get(), TJPARAM_JPEGHEIGHT));
  checkDecoding(codec, tj3Decompress8(codec.get(), bytes.data(), bytes.size(), image.rgba.data(), 0, TJPF_RGBA));
  return image;
}

Bytes encodeJpeg(const Image& image, int quality) {
  const Codec codec = openCodec(TJINIT_COMPRESS);
  tj3Set(codec.get(), TJPARAM_QUALITY, quality);
  tj3Set(codec.get(), TJPARAM_SUBSAMP, quality >= 90 ? TJSAMP_444 : TJSAMP_420);
  std::uint8_t* data = nullptr;
  std::size_t size = 0;
  const int status = tj3Compress8(codec.get(), image.rgba.data(), static_cast<int>(image.width), 0,
                                  static_cast<int>(image.height), TJPF_RGBA, &data, &size);
  const std::unique_ptr<void, decltype(&tj3Free)> owner(data, tj3Free);
  if (status != 0) throw Error("", fmt::format("cannot write a JPEG ({})", tj3GetErrorStr(codec.get())));
  return Bytes(data, data + size);
}

}  // namespace farside
