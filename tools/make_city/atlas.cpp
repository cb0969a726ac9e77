#include "atlas.h"

#include <cmath>

#include "core/hash.h"

// Colours are mixed as sRGB values: the result only has to look right.
namespace farside::city {
namespace {

const glm::vec3 kSkylight(0.6F, 0.64F, 0.73F);
const glm::vec3 kSunlight(0.56F, 0.5F, 0.36F);

float saturate(float value) { return std::clamp(value, 0.0F, 1.0F); }

/// Quicker than std::floor where that is a call.
int floorToInt(double value) { return static_cast<int>(value + 0x1p20) - 0x100000; }

float cellNoise(int x, int y, std::uint32_t salt) {
  const std::uint64_t key = std::uint64_t{static_cast<std::uint32_t>(x)} << 32 | static_cast<std::uint32_t>(y);
  return static_cast<float>(hashCombine(salt, key) & 0xffff) / 65536;
}

float smoothNoise(const glm::dvec2& place, std::uint32_t salt) {
  const int x = floorToInt(place.x);
  const int y = floorToInt(place.y);
  const glm::vec2 part = place - glm::dvec2(x, y);
  return glm::mix(glm::mix(cellNoise(x, y, salt), cellNoise(x + 1, y, salt), part.x),
                  glm::mix(cellNoise(x, y + 1, salt), cellNoise(x + 1, y + 1, salt), part.x), part.y);
}

/// How much of a texel, `width` periods wide, is covered by stripes that fill the middle `duty` of each period.
float stripes(double place, double width, double duty) {
  const auto integral = [&](double end) {
    const int whole = floorToInt(end);
    return whole * duty + std::clamp(end - whole - (1 - duty) / 2, 0.0, duty);
  };
  return static_cast<float>((integral(place + width / 2) - integral(place - width / 2)) / width);
}

/// Paints the middle `duty` of the cells of a grid, `share` of them, and gives each its own number from 0 to 1.
struct Spot {
  float cover = 0;
  float kind = 0;
};
Spot scatter(const glm::dvec2& pointM, double texelM, const glm::dvec2& cellM, const glm::dvec2& duty, float share,
             std::uint32_t salt) {
  const glm::dvec2 place = pointM / cellM;
  const float chance = cellNoise(floorToInt(place.x), floorToInt(place.y), salt);
  if (chance >= share) return {};
  return {stripes(place.x, texelM / cellM.x, duty.x) * stripes(place.y, texelM / cellM.y, duty.y), chance / share};
}

glm::vec3 streetColour(const Site& site, const glm::dvec2& pointM, double texelM, float distanceM) {
  const float road = saturate((distanceM - 4.6F) / static_cast<float>(texelM) + 0.5F);
  glm::vec3 colour = glm::mix(glm::vec3(0.58F, 0.56F, 0.53F), glm::vec3(0.33F, 0.33F, 0.34F), road);
  colour *= 0.92F + 0.16F * smoothNoise(pointM / 5.0, 1);
  if (road == 0 || texelM > 2) return colour;

  // The street runs along the axis in which the buildings' distance changes less.
  const auto change = [&](const glm::dvec2& stepM) {
    return std::abs(site.distanceToBuildingM(pointM + stepM) + site.distanceToBuildingM(pointM - stepM) -
                    2 * distanceM);
  };
  const glm::dvec2 laneM = change({8, 0}) > change({0, 8}) ? pointM : glm::dvec2(pointM.y, pointM.x);
  const float dash = stripes(laneM.x / 3.2 + 0.5, texelM / 3.2, 0.05) * stripes(laneM.y / 8, texelM / 8, 0.4);
  colour = glm::mix(colour, glm::vec3(0.85F), dash * saturate(distanceM - 6));
  constexpr std::uint32_t kCars[] = {0xe0b020, 0xe4e4e4, 0x202024, 0xa0a4a8, 0xe0b020, 0x30384c, 0x8c2824};
  const Spot car = scatter(laneM, texelM, {3.2, 6.5}, {0.58, 0.7}, 0.2F, 2);
  return glm::mix(colour, colourFromHex(kCars[static_cast<int>(car.kind * 6.99F)]), car.cover * road);
}

/// The footprints say nothing of the ground, so it goes by the distance to them: street, then park, then water.
glm::vec3 groundColour(const Site& site, const glm::dvec2& pointM, double texelM) {
  const float distanceM = site.distanceToBuildingM(pointM);
  const float open = saturate((distanceM - 24) / 3);
  const float skyInView = 0.8F + 0.2F * saturate(distanceM / 12);
  if (open == 0) return streetColour(site, pointM, texelM, distanceM) * skyInView;

  const glm::vec3 water = glm::vec3(0.2F, 0.29F, 0.33F) * (0.95F + 0.1F * smoothNoise(pointM / glm::dvec2(30, 12), 3));
  const float wet = saturate((distanceM - 110) / 4);
  if (wet == 1) return water;
  const glm::vec3 trees = glm::vec3(0.2F, 0.29F, 0.15F) * (0.6F + 0.8F * smoothNoise(pointM / 4.0, 4));
  const glm::vec3 park =
      glm::mix(trees, glm::vec3(0.38F, 0.45F, 0.26F), saturate(smoothNoise(pointM / 35.0, 5) * 8 - 4.6F));
  return glm::mix(glm::mix(glm::vec3(0.4F), park, open), water, wet);
}

glm::vec3 roofColour(const Surface& surface, const Block& block, glm::ivec2 texel) {
  const Raster<std::uint32_t>& plan = surface.plan;
  const std::uint32_t index = plan.at(texel.x, texel.y);
  const glm::dvec2 pointM = plan.centreM(texel.x, texel.y);
  const glm::vec3 colour = block.style.roof * (0.9F + 0.2F * smoothNoise(pointM / 3.0, index));

  const int reach = std::max(1, static_cast<int>(0.6 / plan.cellM));
  const glm::ivec2 low = glm::max(texel - reach, 0);
  const glm::ivec2 high = glm::min(texel + reach, plan.size - 1);
  if (std::min({plan.at(low.x, texel.y), plan.at(high.x, texel.y), plan.at(texel.x, low.y), plan.at(texel.x, high.y)}) <
      index) {
    const glm::vec3 parapet = glm::mix(block.style.wall, glm::vec3(0.8F), 0.4F);
    return glm::mix(colour, parapet, saturate(static_cast<float>(0.8 / plan.cellM)));
  }
  const auto plantAt = [&](const glm::dvec2& placeM) {
    return scatter(placeM + index * 0.37, plan.cellM, {6, 5}, {0.55, 0.5}, 0.22F, index);
  };
  const Spot plant = plantAt(pointM);
  const float plantShadow = plantAt(pointM + glm::dvec2(kToSun) * 1.6).cover;
  return glm::mix(colour * (1 - 0.4F * plantShadow), glm::vec3(0.4F + 0.42F * plant.kind), plant.cover);
}

glm::vec3 daylight(float facingSun, float aboveShadowM) {
  return kSkylight + kSunlight * (facingSun * saturate(aboveShadowM / 2 + 0.3F));
}

void store(Image& atlas, glm::ivec2 texel, const glm::vec3& colour) {
  const float grain = 250 + 10 * cellNoise(texel.x, texel.y, 0);
  std::uint8_t* rgba = &atlas.rgba[4 * (texel.y * kAtlasPx + texel.x)];
  for (int i = 0; i < 3; ++i) rgba[i] = static_cast<std::uint8_t>(std::min(colour[i] * grain, 255.0F));
}

void paintPlan(const Site& site, const Surface& surface, Image& atlas) {
  const Raster<std::uint32_t>& plan = surface.plan;
  for (int y = 0; y < plan.size; ++y) {
    for (int x = 0; x < plan.size; ++x) {
      const glm::dvec2 pointM = plan.centreM(x, y);
      const Block& block = site.block(plan.at(x, y));
      const glm::vec3 colour =
          plan.at(x, y) == 0 ? groundColour(site, pointM, plan.cellM) : roofColour(surface, block, {x, y});
      store(atlas, {x, y}, colour * daylight(kToSun.z, block.heightM - site.shadowHeightM(pointM)));
    }
  }
}

void paintWall(const Site& site, const WallChart& wall, Image& atlas) {
  const BuildingStyle& style = site.block(wall.block).style;
  const Facade& facade = kFacades[style.facade];
  const glm::dvec2 spanM = wall.cornersM.back() - wall.cornersM.front();
  const double lengthM = std::max(glm::length(spanM), 1e-3);
  const glm::dvec2 outward = glm::dvec2(spanM.y, -spanM.x) / lengthM;
  const float facingSun = std::sqrt(saturate(glm::dot(glm::vec2(outward), glm::vec2(kToSun))));
  const glm::dvec2 texelM = glm::dvec2(lengthM, wall.topM - wall.bottomM) / glm::dvec2(wall.sizePx);
  const int axis = std::abs(spanM.x) > std::abs(spanM.y) ? 0 : 1;
  const glm::vec3 frame = facade.curtainWall ? style.wall * 0.72F : style.wall;
  const glm::vec3 glass = facade.curtainWall ? style.wall : glm::vec3(0.17F, 0.2F, 0.24F);
  // Windows differ from each other only where a texel is small enough to tell them apart.
  const float variety =
      saturate(static_cast<float>(facade.bayM / texelM.x) - 0.5F) * (facade.curtainWall ? 0.16F : 0.6F);

  struct Column {
    int bay;
    float window;
    float shadowM;
    float stain;
  };
  std::vector<Column> columns;
  const auto faces = static_cast<int>(wall.cornersM.size() - 1);
  for (int x = -1; x <= wall.sizePx.x; ++x) {
    const double along = (x + 0.5) / wall.sizePx.x * faces;
    const int face = std::clamp(static_cast<int>(along), 0, faces - 1);
    const glm::dvec2 pointM = glm::mix(wall.cornersM[face], wall.cornersM[face + 1], along - face);
    const double bay = pointM[axis] / facade.bayM;
    columns.push_back({floorToInt(bay), stripes(bay, texelM.x / facade.bayM, facade.windowFraction.x),
                       site.shadowHeightM(pointM + outward * 2.5), 0.95F + 0.1F * smoothNoise(pointM / 4.0, 6)});
  }
  for (int y = -1; y <= wall.sizePx.y; ++y) {
    const auto heightM = static_cast<float>(wall.topM - (y + 0.5) * texelM.y);
    const double storey = heightM / kStoreyM;
    const float cornice = saturate((heightM - wall.topM + 1.2F) / static_cast<float>(texelM.y) + 0.5F);
    const float window =
        stripes(storey, texelM.y / kStoreyM, storey < 1 ? 0.8 : facade.windowFraction.y) * (1 - cornice);
    const float skyInView = 0.78F + 0.22F * saturate(heightM / 50);
    for (int x = -1; x <= wall.sizePx.x; ++x) {
      const Column& column = columns[x + 1];
      glm::vec3 colour = frame * column.stain;
      if (const float cover = window * column.window; cover > 0) {
        const float blinds = cellNoise(column.bay, floorToInt(storey), wall.block);
        const float pale = glm::mix(0.1F, blinds * blinds * blinds, variety);
        colour = glm::mix(colour, glm::mix(glass, glm::vec3(0.75F, 0.76F, 0.74F), pale), cover);
      }
      store(atlas, wall.originPx + glm::ivec2(x, y),
            colour * skyInView * daylight(facingSun, heightM - column.shadowM));
    }
  }
}

}  // namespace

Image paintAtlas(const Site& site, const Surface& surface) {
  Image atlas{kAtlasPx, kAtlasPx, Bytes(std::size_t{4} * kAtlasPx * kAtlasPx, 96)};
  paintPlan(site, surface, atlas);
  for (const WallChart& wall : surface.walls) paintWall(site, wall, atlas);
  return atlas;
}

}  // namespace farside::city
