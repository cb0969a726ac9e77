// The steps of scripts/bake-assets that take more than a call to a common tool.

#include <fmt/format.h>

#include <cmath>
#include <string>
#include <vector>

#include "core/units.h"
#include "cosmos/shape_model.h"
#include "io/gzip.h"
#include "recipes.h"

namespace farside::bake {
namespace {

constexpr const char* kUsage = R"(usage: bake_atlas RECIPE, one of
  color SOURCE CONTRAST SATURATION TURN_EAST_DEGREES level|keep OUT
  normals SOURCE EXAGGERATION OUT
  earth-day BLUE_MARBLE LAND OUT
  earth-relief ETOPO5 LAND OUT
  earth-lights NIGHT OUT
  geoid EGM96 OUT
  earth-heights ETOPO5 OUT
  shores GSHHG_FOLDER LAKE_LEVELS ETOPO5 LAND OUT_FOLDER
  areoid GRAVITY OUT
  milky-way PANORAMA TYCHO_MAP OUT
  stars HIPPARCOS BRIGHT_STARS CELESTIAL_DATA OUT_FOLDER
  figure OBJ_IN_KM AXES COLUMNS OUT       AXES such as +y-x+z: the model's axes that are the body's x, y and z
A recipe that makes a map prints its scale.)";

/// The models are grids too, whose errors crowd into spokes at the poles. This evens out each row over a cell's height.
Figure withSmoothPoles(const Figure& figure) {
  const int columns = static_cast<int>(figure.columns);
  Figure smooth = figure;
  for (std::uint32_t row = 1; row + 1 < figure.rows; ++row) {
    const int reach = static_cast<int>(0.7 / std::sin(kPi * row / (figure.rows - 1)));
    for (int column = 0; column < columns; ++column) {
      float sumM = 0;
      for (int i = -reach; i <= reach; ++i) sumM += figure.radiiM[row * columns + (column + i + columns) % columns];
      smooth.radiiM[row * columns + column] = sumM / static_cast<float>(2 * reach + 1);
    }
  }
  return smooth;
}

void bakeFigure(const Path& model, const std::string& axes, std::uint32_t columns, const Path& out) {
  glm::dmat3 bodyFromModel(0);
  for (int i = 0; i < 3; ++i) {
    const int axis = axes.at(2 * i + 1) - 'x';
    if (axis < 0 || axis > 2) throw UsageError(axes, "axes are x, y and z");
    bodyFromModel[axis][i] = axes[2 * i] == '-' ? -1 : 1;
  }
  std::vector<ShapeTriangle> mesh = parseShapeModel(asText(*gunzip(*readFile(model))));
  for (ShapeTriangle& triangle : mesh) {
    for (glm::dvec3& corner : triangle) corner = bodyFromModel * corner * 1000.0;
  }
  writeFile(out, encodeFigure(withSmoothPoles(figureFromMesh(mesh, columns, columns / 2 + 1))));
}

void printScale(const glm::vec3& scale) { fmt::print("{:.5g}\t{:.5g}\t{:.5g}\n", scale.r, scale.g, scale.b); }

void run(const std::vector<std::string>& words) {
  const auto is = [&](const char* recipe, std::size_t count) {
    return words.size() == count + 1 && words[0] == recipe;
  };
  if (is("color", 6)) {
    const Grade grade{std::stof(words[2]), std::stof(words[3]), std::stod(words[4]), words[5] == "level"};
    printScale(bakeColor(words[1], grade, words[6]));
  } else if (is("normals", 3)) {
    printScale(bakeNormals(words[1], std::stof(words[2]), words[3]));
  } else if (is("earth-day", 3)) {
    printScale(bakeEarthDay(words[1], words[2], words[3]));
  } else if (is("earth-relief", 3)) {
    printScale(bakeEarthRelief(words[1], words[2], words[3]));
  } else if (is("earth-lights", 2)) {
    printScale(bakeEarthLights(words[1], words[2]));
  } else if (is("geoid", 2)) {
    bakeGeoid(words[1], words[2]);
  } else if (is("earth-heights", 2)) {
    bakeEarthHeights(words[1], words[2]);
  } else if (is("shores", 5)) {
    bakeShores(words[1], words[2], words[3], words[4], words[5]);
  } else if (is("areoid", 2)) {
    bakeAreoid(words[1], words[2]);
  } else if (is("milky-way", 3)) {
    printScale(bakeMilkyWay(words[1], words[2], words[3]));
  } else if (is("stars", 4)) {
    bakeStars(words[1], words[2], words[3], words[4]);
  } else if (is("figure", 4)) {
    bakeFigure(words[1], words[2], std::stoi(words[3]), words[4]);
  } else {
    throw UsageError("", kUsage);
  }
}

}  // namespace
}  // namespace farside::bake

int main(int count, char** words) {
  try {
    farside::bake::run({words + 1, words + count});
    return 0;
  } catch (const std::exception& error) {
    fmt::print(stderr, "{}\n", error.what());
    return 1;
  }
}
