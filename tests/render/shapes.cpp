#include "render/shapes.h"

#include <cmath>

#include "core/units.h"
#include "render/studio.h"

namespace farside::test {
namespace {

glm::vec3 inView(Random& random, double nearM, double farM) {
  const double x = random.between(-20, kWidth + 20);
  const double y = random.between(-20, kHeight + 20);
  return atPixel(x, y, random.between(nearM, farM));
}

Primitive scatter(Random& random, int count, double sizeM, const std::function<glm::vec3()>& centre) {
  Primitive triangles;
  for (int i = 0; i < count; ++i) {
    const glm::vec3 centreM = centre();
    const glm::vec4 color(0.5 + random.inCube(0.5), 1);
    for (const glm::vec2 uv : {glm::vec2(0, 0), glm::vec2(1, 0), glm::vec2(0, 1)}) {
      triangles.indices.push_back(static_cast<std::uint32_t>(triangles.positionsM.size()));
      triangles.positionsM.push_back(centreM + glm::vec3(random.inCube(sizeM)));
      triangles.colors.push_back(color);
      triangles.uvSets[0].push_back(uv);
    }
  }
  return triangles;
}

}  // namespace

glm::vec3 atPixel(double x, double y, double depthM) {
  return glm::dvec3((glm::dvec2(x, y) - kLens.principalPointPx()) / kLens.focalPx, 1) * depthM;
}

Primitive sheet(int columns, int rows, const std::function<glm::vec3(int, int)>& at) {
  Primitive grid;
  for (int row = 0; row <= rows; ++row) {
    for (int column = 0; column <= columns; ++column) {
      const auto here = static_cast<std::uint32_t>(grid.positionsM.size());
      const std::uint32_t below = here + columns + 1;
      grid.positionsM.push_back(at(column, row));
      grid.uvSets[0].push_back(glm::vec2(column, row) / glm::vec2(columns, rows));
      if (column == columns || row == rows) continue;
      grid.indices.insert(grid.indices.end(), {here, below, here + 1, here + 1, below, below + 1});
    }
  }
  return grid;
}

Primitive backdrop(double depthM) {
  return sheet(1, 1, [=](int column, int row) { return atPixel(column * kWidth - 0.5, row * kHeight - 0.5, depthM); });
}

Primitive ball(int rings, bool facesInwards) {
  return sheet(2 * rings, rings, [=](int column, int row) {
    const double longitude = kPi * (column % (2 * rings)) / rings * (facesInwards ? -1 : 1);
    const double level = std::sin(kPi * (row % rings) / rings);
    const glm::dvec3 out(level * std::cos(longitude), level * std::sin(longitude), std::cos(kPi * row / rings));
    return glm::vec3(out * (1 + 0.1 * std::sin(5 * out.x + 3 * out.y + 4 * out.z)));
  });
}

Material unlit(glm::vec3 color, float alpha) {
  return {.baseColor = {color, alpha}, .alphaMode = alpha < 1 ? AlphaMode::Blend : AlphaMode::Opaque, .unlit = true};
}

Model modelOf(const Primitive& primitive, const Material& material, std::vector<Image> images) {
  return {std::move(images), {material}, {{{primitive}, {{}}}}};
}

Image imageOf(int width, int height, const std::function<glm::ivec4(int, int)>& texel) {
  Image image{static_cast<std::uint32_t>(width), static_cast<std::uint32_t>(height)};
  image.rgba.resize(std::size_t{4} * width * height);
  for (int i = 0; i < width * height; ++i) {
    const glm::ivec4 value = texel(i % width, i / width);
    for (int channel = 0; channel < 4; ++channel) image.rgba[4 * i + channel] = value[channel];
  }
  return image;
}

glm::dmat3 randomTurn(Random& random) {
  const glm::dvec3 angles = random.inCube(kPi);
  return enuFromCamera({angles.x, angles.y / 2, angles.z});
}

Model clutter(Random& random) {
  Model model{{imageOf(8, 8, [](int x, int y) { return glm::ivec4(255, 255, 255, (x / 2 + y / 2) % 2 * 255); })},
              std::vector(3, unlit(glm::vec3(1)))};
  model.materials[1].twoSided = true;
  model.materials[2].alphaMode = AlphaMode::Mask;
  model.materials[2].baseColorMap.emplace();

  Mesh loose{{}, {{}}};
  Mesh repeated;
  for (std::uint32_t material = 0; material < 3; ++material) {
    const auto add = [&](Mesh& mesh, int count, double sizeM, const std::function<glm::vec3()>& centre) {
      mesh.primitives.push_back(scatter(random, count, sizeM, centre));
      mesh.primitives.back().material = material;
    };
    add(loose, 300, 0.03, [&] { return inView(random, 2, 8); });
    add(loose, 40, 0.7, [&] { return inView(random, 4, 12); });
    add(loose, 2, 30, [&] { return inView(random, 40, 50); });
    add(repeated, 6, 0.3, [&] { return glm::vec3(random.inCube(0.3)); });

    // One corner of each goes behind the camera.
    add(loose, 2, 3, [&] { return inView(random, 10, 14); });
    for (const int corner : {0, 4}) loose.primitives.back().positionsM[corner].z = -2;
  }
  Primitive points = scatter(random, 60, 0.5, [&] { return inView(random, -1, 6); });
  points.topology = Topology::Points;
  points.indices.clear();
  loose.primitives.push_back(points);

  for (int i = 0; i < 12; ++i) {
    glm::dmat3 axes = randomTurn(random);
    axes[0] *= i % 2 == 0 ? 1.5 : -0.7;
    repeated.instances.push_back({affine(axes, inView(random, 3, 9))});
  }
  model.meshes = {loose, repeated};
  return model;
}

}  // namespace farside::test
