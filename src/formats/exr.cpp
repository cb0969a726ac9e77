#include "formats/exr.h"

#include <ImfChannelList.h>
#include <ImfFrameBuffer.h>
#include <ImfHeader.h>
#include <ImfOutputFile.h>
#include <ImfStdIO.h>

namespace farside {

Bytes encodeExr(ByteView values, bool areFloats, std::uint32_t width, std::uint32_t height,
                std::span<const char* const> channels) {
  const Imf::PixelType type = areFloats ? Imf::FLOAT : Imf::UINT;
  const std::size_t pixelBytes = 4 * channels.size();
  Imf::Header header(static_cast<int>(width), static_cast<int>(height));
  header.zipCompressionLevel() = 1;
  Imf::FrameBuffer slices;
  for (std::size_t i = 0; i < channels.size(); ++i) {
    header.channels().insert(channels[i], Imf::Channel(type));
    slices.insert(channels[i],
                  Imf::Slice::Make(type, &values[4 * i], header.dataWindow(), pixelBytes, pixelBytes * width));
  }
  Imf::StdOSStream stream;
  {
    // It writes its table of rows when it closes.
    Imf::OutputFile file(stream, header);
    file.setFrameBuffer(slices);
    file.writePixels(static_cast<int>(height));
  }
  const std::string bytes = stream.str();
  return {bytes.begin(), bytes.end()};
}

}  // namespace farside
