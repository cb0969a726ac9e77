#include "engine/labels.h"

#include <fmt/format.h>

#include <array>
#include <map>
#include <ranges>

#include "cosmos/dice.h"
#include "engine/json_output.h"
#include "render/sensor_layout.wgsl.h"
#include "scene/invented.h"

namespace farside {
namespace {

constexpr std::array<const char*, 7> kClasses{"sky", "body", "ground", "water", "rock", "model", "points"};

Label meaningOf(const PixelLabel& pixel, const FrameDescription& description, const TileSelection& tiles,
                const Sources& sources) {
  Label label{.kind = kClasses[pixel.kind]};
  if (pixel.kind == wgsl::SKY_CLASS) return label;
  const std::optional<Heavens>& heavens = description.heavens;
  const BodyId body = heavens ? heavens->bodies[pixel.kind == wgsl::BODY_CLASS ? pixel.index : 0].id : kEarth;
  if (heavens) label.body = bodyOf(body).address;
  if (pixel.kind < wgsl::MODEL_CLASS) {
    const bool isContinued = pixel.kind == wgsl::GROUND_CLASS && hasInventedRelief(*heavens->ground);
    label.isInvented = isGenerated(body) || pixel.kind == wgsl::ROCK_CLASS || isContinued ||
                       (pixel.kind == wgsl::WATER_CLASS && body != kEarth);
    return label;
  }
  const ContentId content = description.models[pixel.index].content;
  label.source = content == kStationContent ? kStationName : sources.names()[tiles.contents[pixel.index].source];
  if (content == kStationContent || pixel.feature == kNoFeature) return label;
  label.feature = pixel.feature;
  if (const auto table = sources.streamer().features(content))
    label.propertiesJson = propertiesJson(*table->properties(pixel.feature));
  return label;
}

}  // namespace

void nameLabels(std::span<const PixelLabel> pixels, const FrameDescription& description, const TileSelection& tiles,
                const Sources& sources, Frame& frame) {
  std::map<PixelLabel, std::uint32_t> ids;
  std::map<std::uint32_t, Label> key;
  const auto idOf = [&](const PixelLabel& pixel) {
    if (const auto found = ids.find(pixel); found != ids.end()) return found->second;
    Label label = meaningOf(pixel, description, tiles, sources);
    const std::string meaning = fmt::format("{}\n{}\n{}\n{}\n{}", label.kind, label.body, label.source,
                                            label.feature.value_or(kNoFeature), label.propertiesJson);
    label.id = pixel.kind == wgsl::SKY_CLASS ? 0 : static_cast<std::uint32_t>(seedFromText(meaning) % 0xffffffff + 1);
    // Two meanings with one hash take ids in a row.
    while (key.try_emplace(label.id, label).first->second != label) ++label.id;
    return ids[pixel] = label.id;
  };
  frame.labels.resize(pixels.size());
  for (std::size_t i = 0; i < pixels.size(); ++i) {
    frame.labels[i] = i > 0 && pixels[i] == pixels[i - 1] ? frame.labels[i - 1] : idOf(pixels[i]);
  }
  frame.labelKey.assign_range(key | std::views::values);
}

}  // namespace farside
