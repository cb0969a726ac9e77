#include "ground/inspect.h"
#include "rasters/rasters.h"

namespace farside::test {
namespace {

constexpr glm::dvec2 kWest(10.1, 49.7);
constexpr glm::dvec2 kEast(10.5, 49.7);

Field halves(double west, double east) {
  return [=](glm::dvec2 place) { return place.x < 10.32 ? west : east; };
}

int differenceOf(const glm::ivec4& a, const glm::ivec4& b) {
  const glm::ivec4 each = glm::abs(a - b);
  return std::max({each.r, each.g, each.b, each.a});
}

TEST_F(Rasters, PicturesKeepTheirColoursBesideAWorldFileOrAnAuxiliaryOne) {
  for (const std::string name : {"a.tif", "b.png", "c.jpg", "d.png"}) {
    Words options{"-ot", "Byte"};
    if (name[0] != 'd') options.insert(options.end(), {"-co", "WORLDFILE=YES", "--config", "GDAL_PAM_ENABLED", "NO"});
    const GroundLayer layer =
        open({write(name, {.crs = "EPSG:4326"}, {halves(200, 20), halves(100, 40), halves(0, 250)}, options)});
    EXPECT_LE(differenceOf(colorAt(layer, kWest), {200, 100, 0, 255}), 2) << name;
    EXPECT_LE(differenceOf(colorAt(layer, kEast, 4000), {20, 40, 250, 255}), 2) << name;
    EXPECT_EQ(colorAt(layer, {11, 49.7}).a, 0);
    EXPECT_EQ(layer.assumptions.size(), name[0] == 'b' || name[0] == 'c' ? 1 : 0) << name;
    EXPECT_EQ(inspectGround(layer).kind, "colours");
  }
}

TEST_F(Rasters, ClearTexelsNeverTintTheirNeighbours) {
  const std::vector<Field> bands{halves(200, 0), halves(0, 0), halves(90, 0), halves(255, 0)};
  for (const Words& options : {Words{"-ot", "Byte", "-colorinterp", "red,green,blue,alpha"},
                               {"-ot", "Byte", "-b", "1", "-b", "2", "-b", "3", "-a_nodata", "0"},
                               {"-ot", "Byte", "-b", "1", "-b", "2", "-b", "3", "-mask", "4"}}) {
    const GroundLayer layer = open({write("a.tif", {}, bands, options)});
    EXPECT_EQ(colorAt(layer, kWest), glm::ivec4(200, 0, 90, 255));
    EXPECT_EQ(colorAt(layer, kEast).a, 0);
    for (const double spacingM : {0.0, 1e4})
      EXPECT_EQ(colorAt(layer, {10.32, 49.7}, spacingM), glm::ivec4(200, 0, 90, 128));
  }
}

TEST_F(Rasters, GreyPaletteAndDeepColours) {
  const GroundLayer grey = open({.address = write("a.tif", {}, {halves(30, 60)}, {"-ot", "Byte"}), .opacity = 0.25});
  EXPECT_EQ(colorAt(grey, kEast), glm::ivec4(60, 60, 60, 255));
  EXPECT_TRUE(grey.colors->isOverlay());
  EXPECT_EQ(grey.opacity, 0.25F);
  const Grid indexed{.bandXml = R"(<ColorInterp>Palette</ColorInterp><ColorTable><Entry c1="1" c2="2" c3="3" c4="255"/>
                                   <Entry c1="9" c2="80" c3="7" c4="255"/></ColorTable>)"};
  EXPECT_EQ(colorAt(open({write("b.tif", indexed, {halves(0, 1)}, {"-ot", "Byte"})}), kEast),
            glm::ivec4(9, 80, 7, 255));
  const auto deep = write("c.tif", {}, {halves(4000, 800), halves(4000, 1600), halves(4000, 0)}, {"-ot", "UInt16"});
  EXPECT_EQ(colorAt(open({deep}), kEast), glm::ivec4(51, 102, 0, 255));
}

TEST_F(Rasters, MeasurementsAsAnOverlayMatchTheirLegend) {
  const Grid grid{.bandXml =
                      "<Description>Sea surface temperature</Description><UnitType>degC</UnitType>"
                      "<NoDataValue>-1</NoDataValue><Scale>0.01</Scale>"};
  const Field stored = [](glm::dvec2 place) {
    return place.y < 49.5 ? -1 : place.x < 10.2 ? 310 : place.x < 10.4 ? 1500 : 2870;
  };
  const std::string path = write("a.tif", grid, {stored}, {"-ot", "Int16"});
  const GroundLayer layer = open({.address = path, .opacity = 0.5});
  ASSERT_FALSE(layer.heights);
  const Legend legend = layer.colors->legend().value_or(Legend{});
  EXPECT_EQ(legend.title, "Sea surface temperature, degC");
  Words labels;
  for (const auto& entry : legend.entries) labels.push_back(entry.first);
  ASSERT_THAT(labels, testing::ElementsAre("0", "5", "10", "15", "20", "25", "30"));
  EXPECT_EQ(colorAt(layer, {10.3, 49.7}), glm::ivec4(legend.entries[3].second, 255));
  EXPECT_LT(colorAt(layer, kWest).g, colorAt(layer, kEast).g);
  EXPECT_EQ(colorAt(layer, {10.3, 49.4}).a, 0);
  EXPECT_THAT(open({path}).warnings.at(0).message, testing::HasSubstr("--opacity"));

  const GroundLayer level = open({.address = write("b.tif", {}, {halves(4, 4)}), .opacity = 1});
  EXPECT_EQ(colorAt(level, kWest), glm::ivec4(level.colors->legend().value_or(Legend{}).entries.at(0).second, 255));
}

TEST_F(Rasters, AnOverlayListsItsPalettesNamedClasses) {
  const Grid grid{.bandXml = R"(<ColorInterp>Palette</ColorInterp><CategoryNames><Category/><Category>Forest</Category>
      </CategoryNames><ColorTable><Entry c1="1" c2="2" c3="3" c4="255"/><Entry c1="9" c2="80" c3="7" c4="255"/></ColorTable>)"};
  const GroundLayer layer = open({.address = write("cover.tif", grid, {halves(0, 1)}, {"-ot", "Byte"}), .opacity = 1});
  const Legend legend = layer.colors->legend().value_or(Legend{});
  EXPECT_EQ(legend.title, "cover.tif");
  EXPECT_THAT(legend.entries, testing::ElementsAre(testing::Pair("Forest", glm::u8vec3(9, 80, 7))));
}

TEST_F(Rasters, ADatumMakesBytesHeights) {
  const std::string path = write("a.tif", {}, {halves(30, 60)}, {"-ot", "Byte", "-a_scale", "2"});
  EXPECT_EQ(heightAt(open({.address = path, .datum = HeightDatum::Ellipsoid}), kEast).heightM, 120);
}

TEST_F(Rasters, APlainMapCoversTheBodyAndAveragesInLinearLight) {
  const Grid grid{.size = {1024, 512}, .step = {0, 0}, .crs = ""};
  int count = 0;
  const Field stripes = [&](glm::dvec2) { return count++ % 2 * 255; };
  const GroundLayer layer = open({write("a.png", grid, {stripes}, {"-ot", "Byte"})}, kMoon);
  EXPECT_FALSE(layer.body);
  EXPECT_EQ(colorAt(layer, {-180 + 180.0 / 1024, -80}).r, 0);
  EXPECT_EQ(colorAt(layer, {180, 90}).r, 128);
  EXPECT_EQ(colorAt(layer, {40, 10}, 1e5), glm::ivec4(188, 188, 188, 255));
}

TEST_F(Rasters, AProjectedPictureIsTheSameInAGridAsPlaceByPlace) {
  const Grid grid{{300, 300}, {4e5, 5e6}, {100, -100}, "EPSG:32632"};
  const Field waves = [](glm::dvec2 mapM) { return 128 + 100 * std::sin(mapM.x / 900) * std::sin(mapM.y / 700); };
  const GroundLayer layer = open({write("a.tif", grid, {waves}, {"-ot", "Byte"})});
  std::vector<glm::dvec2> placesDeg(std::size_t{64} * 64);
  for (int i = 0; i < 64 * 64; ++i) placesDeg[i] = {7.7 + 0.002 * (i % 64), 45.1 - 0.001 * (i / 64 % 64)};
  Survey survey{.placesDeg = placesDeg, .columns = 64, .spacingM = 100};
  std::vector<glm::u8vec4> colors(placesDeg.size());
  layer.colors->sample(survey, colors);
  EXPECT_EQ(colors.front().a, 0);
  EXPECT_EQ(colors.back().a, 255);
  for (std::size_t i = 0; i < colors.size(); i += 7)
    ASSERT_LE(differenceOf(colors[i], colorAt(layer, placesDeg[i], 100)), 2) << i;
}

}  // namespace
}  // namespace farside::test
