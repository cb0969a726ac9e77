#include "formats/draco_geometry.h"

#include <draco/compression/decode.h>
#include <draco/compression/point_cloud/point_cloud_decoder.h>
#include <draco/core/varint_decoding.h>
#include <draco/metadata/metadata_decoder.h>
#include <fmt/format.h>

#include <algorithm>
#include <cstring>

namespace farside {
namespace {

// Draco lists its types in the order of ComponentType, after one for `invalid`.
static_assert(draco::DT_INT8 == 1 && draco::DT_FLOAT64 == static_cast<int>(ComponentType::Float64) + 1);

constexpr std::uint32_t kMaxElements = 1 << 25;

/// The larger of the numbers of points and of triangles that a stream declares. Draco allocates for them unchecked.
/// A header that cannot be read gives zero, and is left for the decoder to explain.
std::uint32_t declaredElements(draco::DecoderBuffer buffer) {
  draco::DracoHeader header{};
  if (!draco::PointCloudDecoder::DecodeHeader(&buffer, &header).ok()) return 0;
  const int version = header.version_major * 256 + header.version_minor;
  draco::GeometryMetadata metadata;
  const bool hasMetadata = version >= 0x103 && (header.flags & METADATA_FLAG_MASK) != 0;
  if (hasMetadata && !draco::MetadataDecoder().DecodeGeometryMetadata(&buffer, &metadata)) return 0;

  const bool isMesh = header.encoder_type == draco::TRIANGULAR_MESH;
  const bool isEdgebreaker = isMesh && header.encoder_method == draco::MESH_EDGEBREAKER_ENCODING;
  const bool hasVarints = isMesh && version >= (isEdgebreaker ? 0x200 : 0x202);
  if (isEdgebreaker) buffer.Advance(1);
  const int counts = 1 + (isMesh ? 1 : 0) + (isEdgebreaker && version < 0x202 ? 1 : 0);
  std::uint32_t most = 0;
  for (int i = 0; i < counts; ++i) {
    std::uint32_t count = 0;
    if (!(hasVarints ? draco::DecodeVarint(&count, &buffer) : buffer.Decode(&count))) break;
    most = std::max(most, count);
  }
  return most;
}

}  // namespace

DracoGeometry::DracoGeometry(ByteView bytes, Json extension) {
  draco::DecoderBuffer buffer;
  buffer.Init(reinterpret_cast<const char*>(bytes.data()), bytes.size());
  if (const std::uint32_t count = declaredElements(buffer); count > kMaxElements) {
    extension.fail(fmt::format("the Draco data claims {} points or triangles; split it into parts of {} at most", count,
                               kMaxElements));
  }
  const auto type = draco::Decoder::GetEncodedGeometryType(&buffer);
  auto decoded = draco::Decoder().DecodePointCloudFromBuffer(&buffer);
  if (!type.ok() || !decoded.ok()) {
    extension.fail(fmt::format("the Draco data is cut short or corrupt ({})", decoded.status().error_msg_string()));
  }
  isMesh_ = type.value() == draco::TRIANGULAR_MESH;
  geometry_ = std::move(decoded).value();
}

DracoGeometry::~DracoGeometry() = default;

std::size_t DracoGeometry::pointCount() const { return geometry_->num_points(); }

std::vector<std::uint32_t> DracoGeometry::indices() const {
  if (!isMesh_) return {};
  const auto& mesh = static_cast<const draco::Mesh&>(*geometry_);
  std::vector<std::uint32_t> result(std::size_t{mesh.num_faces()} * 3);
  std::uint32_t* out = result.data();
  for (draco::FaceIndex face(0); face < mesh.num_faces(); ++face) {
    for (const draco::PointIndex& corner : mesh.face(face)) *out++ = corner.value();
  }
  return result;
}

NumberArray DracoGeometry::attribute(Json uniqueId, bool normalized) {
  const draco::PointAttribute* source = geometry_->GetAttributeByUniqueId(static_cast<std::uint32_t>(uniqueId.count()));
  if (!source || !source->buffer() || source->data_type() < draco::DT_INT8 || source->data_type() > draco::DT_FLOAT64) {
    uniqueId.fail("the Draco data has no such attribute");
  }
  const ElementType type{static_cast<ComponentType>(source->data_type() - 1), source->num_components(), normalized};
  const bool direct = source->is_mapping_identity();
  const NumberArray values({source->buffer()->data(), source->buffer()->data_size()}, source->byte_offset(),
                           direct ? pointCount() : source->size(), type, source->byte_stride(), "Draco data");
  if (direct) return values;

  if (source->indices_map_size() < pointCount()) uniqueId.fail("the Draco data is corrupt");
  const std::size_t size = type.size();
  Bytes& gathered = gathered_.emplace_back(pointCount() * size);
  for (std::uint32_t point = 0; point < geometry_->num_points(); ++point) {
    const draco::AttributeValueIndex index = source->mapped_index(draco::PointIndex(point));
    if (index.value() >= values.count()) uniqueId.fail("the Draco data is corrupt");
    std::memcpy(&gathered[point * size], source->GetAddress(index), size);
  }
  return {gathered, 0, pointCount(), type, size, "Draco data"};
}

}  // namespace farside
