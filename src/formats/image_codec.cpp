#include "formats/image_codec.h"

#include <fmt/format.h>
#include <webp/decode.h>

#include "formats/image_decoders.h"

namespace farside {
namespace {

constexpr std::uint32_t kMaxImageSide = 16384;

Image decodeWebp(ByteView bytes) {
  int width = 0;
  int height = 0;
  if (!WebPGetInfo(bytes.data(), bytes.size(), &width, &height)) throw Error("", "the WebP image's header is corrupt");
  Image image = allocateImage(width, height);
  if (!WebPDecodeRGBAInto(bytes.data(), bytes.size(), image.rgba.data(), image.rgba.size(), width * 4)) {
    throw Error("", "the WebP image is cut short, corrupt or animated");
  }
  return image;
}

}  // namespace

Image allocateImage(std::uint32_t width, std::uint32_t height) {
  if (width == 0 || height == 0 || width > kMaxImageSide || height > kMaxImageSide) {
    throw Error("",
                fmt::format("the image is {} x {} pixels; make each side from 1 to {}", width, height, kMaxImageSide));
  }
  return {width, height, Bytes(std::size_t{width} * height * 4)};
}

Result<Image> decodeImage(ByteView bytes) {
  return attempt([&] {
    const std::string_view text = asText(bytes);
    if (text.starts_with("\xff\xd8\xff")) return decodeJpeg(bytes);
    if (text.starts_with("\x89PNG")) return decodePng(bytes);
    if (text.starts_with("RIFF") && text.size() >= 12 && text.substr(8, 4) == "WEBP") return decodeWebp(bytes);
    if (text.starts_with("\xabKTX 20")) return decodeKtx2(bytes);
    throw Error("", "not a JPEG, PNG, WebP or KTX2 image; convert it to one of those");
  });
}

}  // namespace farside
