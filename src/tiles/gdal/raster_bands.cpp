#include "tiles/gdal/raster_bands.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace farside::gdal {
namespace {

/// The share of a deep picture's values that its stretch clips at the top.
constexpr double kClippedShare = 0.005;

void read(GDALRasterBandH band, const RasterWindow& window, glm::ivec2 size, GDALDataType type, void* into,
          int strideBytes = 0) {
  const ErrorTrap trap;
  if (band == nullptr || GDALRasterIO(band, GF_Read, window.first.x, window.first.y, window.size.x, window.size.y, into,
                                      size.x, size.y, type, strideBytes, 0) != CE_None) {
    throw Error("", fmt::format("cannot be read in full ({}); export or download it again", trap.failure()));
  }
}

template <class Value>
std::vector<Value> readAll(GDALRasterBandH band, const RasterWindow& window) {
  std::vector<Value> values(static_cast<std::size_t>(window.size.x) * window.size.y);
  read(band, window, window.size, std::is_same_v<Value, double> ? GDT_Float64 : GDT_Byte, values.data());
  return values;
}

GDALRasterBandH bandOf(GDALDatasetH dataset, int number, const RasterWindow& window) {
  GDALRasterBandH band = GDALGetRasterBand(dataset, number);
  return window.overview ? GDALGetOverview(band, *window.overview) : band;
}

std::vector<int> colorBands(GDALDatasetH dataset) {
  std::vector<int> bands{1, 2, 3};
  for (int number = GDALGetRasterCount(dataset); number >= 1; --number) {
    const int channel = GDALGetRasterColorInterpretation(GDALGetRasterBand(dataset, number)) - GCI_RedBand;
    if (channel >= 0 && channel < 3) bands[channel] = number;
  }
  return bands;
}

}  // namespace

RasterBands::RasterBands(GDALDatasetH dataset) {
  GDALRasterBandH band = GDALGetRasterBand(dataset, 1);
  type_ = GDALGetRasterDataType(band);
  isInteger_ = GDALDataTypeIsInteger(type_) != 0;
  maskFlags_ = GDALGetMaskFlags(band);
  scale_ = GDALGetRasterScale(band, nullptr);
  offset_ = GDALGetRasterOffset(band, nullptr);
  int hasNoData = 0;
  const double noData = GDALGetRasterNoDataValue(band, &hasNoData);
  if (hasNoData != 0) noData_ = GDALAdjustValueToDataType(type_, noData, nullptr, nullptr);
  if (GDALDataTypeIsComplex(type_) != 0) throw Error("", "holds complex numbers, not heights or colours");

  if (GDALGetRasterCount(dataset) >= 3) {
    bands_ = colorBands(dataset);
  } else if (GDALColorTableH table = GDALGetRasterColorTable(band)) {
    for (int i = 0; i < GDALGetColorEntryCount(table); ++i) {
      const GDALColorEntry& entry = *GDALGetColorEntry(table, i);
      palette_.emplace_back(entry.c1, entry.c2, entry.c3, entry.c4);
    }
  }
  if (!isDeep() || bands_.size() == 1) return;
  // One stretch for all three channels, from zero, keeps the hues.
  const std::vector<double> values = spreadAsStored(dataset, 64);
  if (values.empty()) return;
  black_ = std::min(values.front(), 0.0);
  white_ = values[static_cast<std::size_t>((1 - kClippedShare) * static_cast<double>(values.size() - 1))];
  if (white_ <= black_) white_ = black_ + 1;
}

/// The usual marks of a void count even where the file does not declare them.
bool RasterBands::isVoid(double stored) const {
  return stored == noData_ || !(std::abs(stored) < 1e30) || stored == -32768 ||
         (!isInteger_ && (stored == -9999 || stored == -32767 || stored == -99999 || stored == -999999));
}

std::vector<double> RasterBands::spreadAsStored(GDALDatasetH dataset, int side) const {
  const RasterWindow whole{.size = {GDALGetRasterXSize(dataset), GDALGetRasterYSize(dataset)}};
  const glm::ivec2 size = glm::min(whole.size, side);
  const std::size_t count = static_cast<std::size_t>(size.x) * size.y;
  std::vector<double> values(count * bands_.size());
  for (std::size_t i = 0; i < bands_.size(); ++i) {
    read(GDALGetRasterBand(dataset, bands_[i]), whole, size, GDT_Float64, &values[i * count]);
  }
  std::erase_if(values, [&](double value) { return isVoid(value); });
  std::ranges::sort(values);
  return values;
}

std::vector<double> RasterBands::spreadOfValues(GDALDatasetH dataset, int side) const {
  std::vector<double> values = spreadAsStored(dataset, side);
  for (double& value : values) value = value * scale_ + offset_;
  if (scale_ < 0) std::ranges::reverse(values);
  return values;
}

std::vector<std::pair<std::string, glm::u8vec3>> RasterBands::classes(GDALDatasetH dataset) const {
  std::vector<std::pair<std::string, glm::u8vec3>> named;
  char** names = GDALGetRasterCategoryNames(GDALGetRasterBand(dataset, 1));
  for (std::size_t i = 0; names != nullptr && names[i] != nullptr && i < palette_.size(); ++i) {
    if (*names[i] != '\0' && palette_[i].a > 0 && static_cast<double>(i) != noData_)
      named.emplace_back(names[i], palette_[i]);
  }
  return named;
}

std::vector<double> RasterBands::readValues(GDALDatasetH dataset, const RasterWindow& window) const {
  GDALRasterBandH band = bandOf(dataset, 1, window);
  std::vector<double> values = readAll<double>(band, window);
  for (double& value : values) value = isVoid(value) ? NAN : value * scale_ + offset_;
  if ((maskFlags_ & (GMF_ALL_VALID | GMF_NODATA)) != 0) return values;
  const Bytes mask = readAll<std::uint8_t>(GDALGetMaskBand(band), window);
  for (std::size_t i = 0; i < values.size(); ++i) {
    if (mask[i] == 0) values[i] = NAN;
  }
  return values;
}

void RasterBands::readChannel(GDALRasterBandH band, const RasterWindow& window, std::span<glm::u8vec4> colors,
                              int channel) const {
  if (type_ == GDT_Byte) return read(band, window, window.size, GDT_Byte, &colors[0][channel], sizeof(glm::u8vec4));
  const std::vector<double> values = readAll<double>(band, window);
  for (std::size_t i = 0; i < values.size(); ++i) {
    const double share = isVoid(values[i]) ? 0 : std::clamp((values[i] - black_) / (white_ - black_), 0.0, 1.0);
    colors[i][channel] = static_cast<std::uint8_t>(std::lrint(255 * share));
  }
}

std::vector<glm::u8vec4> RasterBands::readColors(GDALDatasetH dataset, const RasterWindow& window) const {
  std::vector<glm::u8vec4> colors(static_cast<std::size_t>(window.size.x) * window.size.y, glm::u8vec4(255));
  if (!palette_.empty()) {
    std::ranges::transform(readAll<double>(bandOf(dataset, 1, window), window), colors.begin(), [&](double index) {
      const bool isListed = index >= 0 && index < static_cast<double>(palette_.size());
      return isListed ? palette_[static_cast<std::size_t>(index)] : glm::u8vec4(0);
    });
  } else {
    for (int channel = 0; channel < std::ssize(bands_); ++channel) {
      readChannel(bandOf(dataset, bands_[channel], window), window, colors, channel);
    }
    if (bands_.size() == 1) {
      for (glm::u8vec4& color : colors) color.b = color.g = color.r;
    }
  }
  if (maskFlags_ == GMF_ALL_VALID) return colors;

  // A no-data value marks a void only where all of the channels have it.
  Bytes alphas(colors.size());
  for (const int number : std::span(bands_).first((maskFlags_ & GMF_PER_DATASET) != 0 ? 1 : bands_.size())) {
    const Bytes mask = readAll<std::uint8_t>(GDALGetMaskBand(bandOf(dataset, number, window)), window);
    std::ranges::transform(alphas, mask, alphas.begin(), std::ranges::max);
  }
  for (std::size_t i = 0; i < colors.size(); ++i) colors[i].a = std::min(colors[i].a, alphas[i]);
  return colors;
}

}  // namespace farside::gdal
