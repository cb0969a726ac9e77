#include "formats/terrain_mesh.h"

#include <fmt/format.h>

#include <cmath>

#include "formats/binary.h"

namespace farside {
namespace {

constexpr std::size_t kWaterMaskBytes = std::size_t{256} * 256;
constexpr std::uint32_t kMostQuantized = 32767;
constexpr float kMostHeightM = 1e7F;
enum Extension : std::uint8_t { WaterMask = 2, Metadata = 4 };

void readVertices(ByteReader& reader, float lowM, float highM, TerrainMesh& mesh) {
  const std::uint64_t count = reader.read<std::uint32_t>("vertexCount");
  ByteReader codes(reader.take(count * 6, "vertices"));
  mesh.vertices.resize(count);
  for (int axis = 0; axis < 3; ++axis) {
    std::uint16_t value = 0;
    for (glm::vec3& vertex : mesh.vertices) {
      const auto zigZag = codes.read<std::uint16_t>("vertices");
      value = static_cast<std::uint16_t>(value + ((zigZag >> 1) ^ -(zigZag & 1)));
      if (value > kMostQuantized) throw Error("vertices", "one lies outside the tile; it is not quantized-mesh");
      const double share = static_cast<double>(value) / kMostQuantized;
      vertex[axis] = static_cast<float>(axis == 2 ? lowM + (double{highM} - lowM) * share : share);
    }
  }
}

template <class Index>
void readTriangles(ByteReader& reader, TerrainMesh& mesh) {
  const std::uint64_t count = reader.read<std::uint32_t>("triangleCount");
  ByteReader codes(reader.take(count * 3 * sizeof(Index), "indices"));
  mesh.triangles.resize(count);
  Index highWaterMark = 0;
  for (auto& triangle : mesh.triangles) {
    for (std::uint32_t& index : triangle) {
      const auto code = codes.read<Index>("indices");
      index = static_cast<Index>(highWaterMark - code);
      if (code == 0) ++highWaterMark;
      if (index >= mesh.vertices.size()) throw Error("indices", "one names no vertex; the file is corrupt");
    }
  }
  for (int edge = 0; edge < 4; ++edge) {
    reader.take(reader.read<std::uint32_t>("edge indices") * std::uint64_t{sizeof(Index)}, "edge indices");
  }
}

Bytes waterMask(ByteView bytes) {
  if (bytes.size() != 1 && bytes.size() != kWaterMaskBytes) {
    throw Error("water mask", fmt::format("has {} bytes; it must have 1 or {}", bytes.size(), kWaterMaskBytes));
  }
  return {bytes.begin(), bytes.end()};
}

void readExtensions(ByteReader& reader, TerrainMesh& mesh) {
  while (!reader.rest().empty()) {
    const auto id = reader.read<std::uint8_t>("extension");
    const auto size = reader.read<std::uint32_t>("extension");
    // The first tilers wrote lengths big-endian, and had nothing to offer but normals.
    if (size > reader.rest().size() && id != WaterMask && id != Metadata) return;
    ByteReader body(reader.take(size, "extension"));
    if (id == WaterMask) mesh.water = waterMask(body.rest());
    if (id == Metadata) mesh.metadata = asText(body.take(body.read<std::uint32_t>("metadata"), "metadata"));
  }
}

}  // namespace

Result<TerrainMesh> decodeQuantizedMesh(ByteView bytes) {
  return attempt([&] {
    ByteReader reader(bytes);
    TerrainMesh mesh;
    reader.take(24, "header");
    const auto [lowM, highM] = reader.read<std::array<float, 2>>("header");
    const auto [x, y, z, radiusM] = reader.read<std::array<double, 4>>("header");
    reader.take(24, "header");
    const bool areHeights = std::abs(lowM) < kMostHeightM && std::abs(highM) < kMostHeightM;
    if (!areHeights) {
      throw Error("header", "its heights are not heights; it is not quantized-mesh");
    }
    mesh.centerM = {x, y, z};
    mesh.radiusM = radiusM;

    readVertices(reader, lowM, highM, mesh);
    if (mesh.vertices.size() > 65536) {
      reader.take((bytes.size() - reader.rest().size()) % 4, "padding");
      readTriangles<std::uint32_t>(reader, mesh);
    } else {
      readTriangles<std::uint16_t>(reader, mesh);
    }
    readExtensions(reader, mesh);
    return mesh;
  });
}

Result<TerrainMesh> decodeHeightmap(ByteView bytes) {
  return attempt([&] {
    constexpr std::uint32_t kCells = 64;
    ByteReader reader(bytes);
    TerrainMesh mesh;
    for (std::uint32_t row = 0; row <= kCells; ++row) {
      for (std::uint32_t column = 0; column <= kCells; ++column) {
        const auto here = static_cast<std::uint32_t>(mesh.vertices.size());
        mesh.vertices.emplace_back(glm::vec2(column, kCells - row) / float{kCells},
                                   reader.read<std::uint16_t>("heights") / 5.0 - 1000);
        if (row == kCells || column == kCells) continue;
        const std::uint32_t below = here + kCells + 1;
        mesh.triangles.insert(mesh.triangles.end(), {{here, below, here + 1}, {here + 1, below, below + 1}});
      }
    }
    reader.take(1, "child mask");
    if (!reader.rest().empty()) mesh.water = waterMask(reader.rest());
    return mesh;
  });
}

}  // namespace farside
