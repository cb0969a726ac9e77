#include "engine/caption.h"

#include <ft2build.h>
#include FT_FREETYPE_H
#include <utf8.h>

#include <algorithm>
#include <iterator>
#include <memory>
#include <sstream>
#include <utility>

#include "core/platform.h"
#include "farside/error.h"

namespace farside {
namespace {

constexpr int kBandAlpha = 130;

struct Glyph {
  char32_t letter;
  int x;
  int line;
};

class Font {
 public:
  explicit Font(int sizePx) {
    const std::string path = assetFile("sans.ttf").string();
    FT_Library library = nullptr;
    FT_Init_FreeType(&library);
    library_.reset(library);
    if (FT_New_Face(library, path.c_str(), 0, &face_) != 0) throw Error(path, "cannot be read; install Farside again");
    FT_Set_Pixel_Sizes(face_, 0, sizePx);
  }

  const FT_GlyphSlotRec& load(char32_t letter) {
    FT_Load_Char(face_, letter, FT_LOAD_RENDER);
    return *face_->glyph;
  }
  int advancePx(char32_t letter) { return static_cast<int>(load(letter).advance.x / 64); }

 private:
  std::unique_ptr<FT_LibraryRec_, decltype(&FT_Done_FreeType)> library_{nullptr, FT_Done_FreeType};
  FT_Face face_ = nullptr;
};

std::vector<Glyph> layOut(const std::vector<std::string>& paragraphs, Font& font, int widthPx) {
  std::vector<Glyph> glyphs;
  for (const std::string& paragraph : paragraphs) {
    int x = 0;
    int line = glyphs.empty() ? 0 : glyphs.back().line + 1;
    std::istringstream words(utf8::replace_invalid(paragraph));
    for (std::string word; words >> word; x += font.advancePx(' ')) {
      std::u32string letters;
      utf8::utf8to32(word.begin(), word.end(), std::back_inserter(letters));
      int wordPx = 0;
      for (const char32_t letter : letters) wordPx += font.advancePx(letter);
      for (const char32_t letter : letters) {
        if (x > 0 && x + std::max(std::exchange(wordPx, 0), font.advancePx(letter)) > widthPx) {
          x = 0;
          ++line;
        }
        glyphs.push_back({letter, x, line});
        x += font.advancePx(letter);
      }
    }
  }
  return glyphs;
}

}  // namespace

Image drawCaption(const std::vector<std::string>& paragraphs, std::span<const glm::u8vec3> swatches,
                  std::uint32_t pictureWidth, std::uint32_t pictureHeight) {
  if (std::ranges::all_of(paragraphs, &std::string::empty)) return {};
  const int sizePx = std::max(static_cast<int>(pictureHeight) / 72, 11);
  const int marginPx = sizePx / 2;
  const int linePx = sizePx * 4 / 3;
  Font font(sizePx);
  const std::vector<Glyph> glyphs = layOut(paragraphs, font, static_cast<int>(pictureWidth) - 2 * marginPx);
  if (glyphs.empty()) return {};
  int endPx = 0;
  for (const Glyph& glyph : glyphs) endPx = std::max(endPx, glyph.x + font.advancePx(glyph.letter));
  const int width = std::min(endPx + 2 * marginPx, static_cast<int>(pictureWidth));
  const int height = std::min((glyphs.back().line + 1) * linePx + marginPx, static_cast<int>(pictureHeight));

  Image caption{static_cast<std::uint32_t>(width), static_cast<std::uint32_t>(height)};
  caption.rgba.resize(std::size_t{4} * width * height);
  for (std::size_t i = 3; i < caption.rgba.size(); i += 4) caption.rgba[i] = kBandAlpha;
  for (const Glyph& glyph : glyphs) {
    const FT_GlyphSlotRec& drawn = font.load(glyph.letter);
    glm::u8vec3 color{255};
    if (glyph.letter == U'■' && !swatches.empty()) {
      color = swatches.front();
      swatches = swatches.subspan(1);
    }
    for (int row = 0; row < static_cast<int>(drawn.bitmap.rows); ++row) {
      for (int column = 0; column < static_cast<int>(drawn.bitmap.width); ++column) {
        const int x = marginPx + glyph.x + drawn.bitmap_left + column;
        const int y = marginPx / 2 + glyph.line * linePx + sizePx - drawn.bitmap_top + row;
        const int ink = drawn.bitmap.buffer[row * drawn.bitmap.pitch + column];
        if (ink == 0 || x < 0 || y < 0 || x >= width || y >= height) continue;
        const int alpha = ink + kBandAlpha * (255 - ink) / 255;
        std::uint8_t* texel = &caption.rgba[std::size_t{4} * (y * width + x)];
        for (int channel = 0; channel < 3; ++channel) texel[channel] = color[channel] * ink / alpha;
        texel[3] = static_cast<std::uint8_t>(alpha);
      }
    }
  }
  return caption;
}

}  // namespace farside
