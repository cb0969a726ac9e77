#include "cosmos/shape_model.h"

#include <fmt/format.h>

#include <cstdlib>
#include <sstream>

#include "cosmos/radius_grid.h"
#include "farside/error.h"
#include "formats/binary.h"

namespace farside {
namespace {

constexpr double kVolumeTolerance = 0.06;

/// Followed by a 16-bit sample for each radius.
struct FigureHeader {
  std::uint16_t columns;
  std::uint16_t rows;
  float metresPerStep;
};

/// Keeps the farthest hit of each sample's ray.
void addTriangle(Figure& figure, std::span<const glm::dvec3> directions, const ShapeTriangle& triangle) {
  const auto& [a, b, c] = triangle;
  const double determinant = glm::dot(a, glm::cross(b, c));
  // The outermost surface along a ray always faces away from the centre.
  if (determinant <= 0) return;
  const glm::dmat3 weightsFromDirection = glm::inverse(glm::dmat3(a, b, c));

  const glm::dvec3 axis = glm::normalize(glm::normalize(a) + glm::normalize(b) + glm::normalize(c));
  double cosine = 1;
  for (const glm::dvec3& corner : triangle) cosine = std::min(cosine, glm::dot(axis, glm::normalize(corner)));
  visitSamplesNear(figure, axis, cosine > 0 ? std::acos(cosine) : kPi, [&](std::size_t i) {
    const glm::dvec3 weights = weightsFromDirection * directions[i];
    const double inverseRadius = weights.x + weights.y + weights.z;
    // The slack stops a ray from slipping between two triangles.
    if (std::min({weights.x, weights.y, weights.z}) < -1e-7 * inverseRadius) return;
    figure.radiiM[i] = std::max(figure.radiiM[i], static_cast<float>(1 / inverseRadius));
  });
}

}  // namespace

std::vector<ShapeTriangle> parseShapeModel(std::string_view obj) {
  std::vector<glm::dvec3> vertices;
  std::vector<ShapeTriangle> triangles;
  std::istringstream lines{std::string(obj)};
  for (std::string line; std::getline(lines, line);) {
    std::istringstream words(line);
    std::string word;
    words >> word;
    if (word == "v") {
      glm::dvec3& vertex = vertices.emplace_back();
      if (!(words >> vertex.x >> vertex.y >> vertex.z)) throw Error(line, "a vertex needs three numbers");
    } else if (word == "f") {
      std::vector<glm::dvec3> corners;
      while (words >> word) {
        const std::size_t number = std::strtoull(word.c_str(), nullptr, 10);
        if (number == 0 || number > vertices.size()) throw Error(line, "the face names a vertex that is not there");
        corners.push_back(vertices[number - 1]);
      }
      for (std::size_t i = 2; i < corners.size(); ++i) triangles.push_back({corners[0], corners[i - 1], corners[i]});
    }
  }
  return triangles;
}

Figure figureFromMesh(std::span<const ShapeTriangle> meshM, std::uint32_t columns, std::uint32_t rows) {
  Figure figure{columns, rows, std::vector<float>(columns * rows), true};
  const std::vector<glm::dvec3> directions = sampleDirections(figure);
  double meshM3 = 0;
  for (const ShapeTriangle& triangle : meshM) {
    meshM3 += glm::dot(triangle[0], glm::cross(triangle[1], triangle[2])) / 6;
    addTriangle(figure, directions, triangle);
  }
  if (std::ranges::min(figure.radiiM) == 0) {
    throw Error("", "the shape model is open, is inside out or does not surround its origin");
  }
  const double change = volumeM3(figure) / meshM3 - 1;
  if (std::abs(change) > kVolumeTolerance) {
    throw Error("",
                fmt::format("a radius grid would change the shape model's volume by {:+.1f}%, and the limit is {:g}%",
                            100 * change, 100 * kVolumeTolerance));
  }
  return figure;
}

Bytes encodeFigure(const Figure& figure) {
  const FigureHeader header{static_cast<std::uint16_t>(figure.columns), static_cast<std::uint16_t>(figure.rows),
                            std::ranges::max(figure.radiiM) / 65'535};
  Bytes bytes;
  append(bytes, bytesOf(header));
  for (const float radiusM : figure.radiiM) {
    append(bytes, bytesOf(static_cast<std::uint16_t>(std::lround(radiusM / header.metresPerStep))));
  }
  return bytes;
}

Figure decodeFigure(ByteView bytes) {
  ByteReader reader(bytes);
  const auto header = reader.read<FigureHeader>("the figure's header");
  if (header.columns < 4 || header.rows < 3) throw Error("the figure's header", "its grid is too small to be a shape");
  Figure figure{header.columns, header.rows, {}, true};
  for (std::uint32_t i = 0; i < figure.columns * figure.rows; ++i) {
    figure.radiiM.push_back(static_cast<float>(reader.read<std::uint16_t>("the figure's radii")) *
                            header.metresPerStep);
  }
  return figure;
}

}  // namespace farside
