#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "formats/json.h"
#include "formats/number_array.h"

namespace draco {
class PointCloud;
}

namespace farside {

/// A decompressed Draco mesh or point cloud.
class DracoGeometry {
 public:
  /// `extension` is the JSON that declares it, which errors name.
  DracoGeometry(ByteView bytes, Json extension);
  DracoGeometry(const DracoGeometry&) = delete;
  DracoGeometry& operator=(const DracoGeometry&) = delete;
  ~DracoGeometry();

  std::size_t pointCount() const;
  /// Three a triangle. None for a point cloud.
  std::vector<std::uint32_t> indices() const;
  /// One element for each point. It lasts as long as this does.
  NumberArray attribute(Json uniqueId, bool normalized);

 private:
  std::unique_ptr<draco::PointCloud> geometry_;
  bool isMesh_ = false;
  std::vector<Bytes> gathered_;
};

}  // namespace farside
