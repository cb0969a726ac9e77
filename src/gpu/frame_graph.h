#pragma once

#include <array>
#include <functional>
#include <initializer_list>
#include <memory>
#include <span>
#include <string_view>
#include <variant>

#include "gpu/pipeline.h"
#include "gpu/schedule.h"

namespace farside::gpu {

/// Gives a shader's variable its resource. If the shader writes it, the handle advances to the new version.
struct Binding {
  Binding() = default;
  Binding(std::string_view variable, Resource& resource) : name(variable), read(resource), written(&resource) {}
  Binding(std::string_view variable, const Resource& resource) : name(variable), read(resource) {}

  std::string_view name;
  Resource read;
  Resource* written = nullptr;
};

/// A pass's own bindings, and those that it shares with others and takes only as it needs them.
struct Bindings {
  std::initializer_list<Binding> own;
  std::span<const Binding> shared = {};
};

/// Workgroups to dispatch or, for a draw, vertices and instances.
struct Grid {
  std::uint32_t x = 1;
  std::uint32_t y = 1;
};

/// A buffer that starts with the arguments of a dispatch or a draw.
struct Indirect {
  Resource arguments;
};

using Extent = std::variant<Grid, Indirect>;

/// One dimension holds only 65,535 groups, so a long list is folded into rows. gpu/grid.wgsl is the other half.
Grid foldedGrid(std::uint32_t groups);
/// Enough square groups to cover a picture.
Grid gridOver(std::uint32_t width, std::uint32_t height, std::uint32_t groupSide);

struct PassTime {
  std::string_view name;
  double ms = 0;
};

/// Gets how long the GPU took. Passes of one name are added up, and clears and copies count towards the next pass.
using TimesCallback = std::function<void(std::span<const PassTime>)>;

enum class Timing { WholeFrame, EachPass };

/// Passes are declared in order, then the needed ones are recorded and submitted at once. Names must be literals.
class FrameGraph {
 public:
  explicit FrameGraph(Device& device);
  ~FrameGraph();

  /// Transient, with undefined contents.
  Resource buffer(std::string_view name, std::uint64_t sizeBytes);
  Resource texture(std::string_view name, const TextureShape& shape);
  /// Transient and filled with zeros.
  Resource zeros(std::string_view name, std::uint64_t sizeBytes);
  /// Read-only for this frame. The bytes are copied at once.
  Resource upload(ByteView bytes);
  Resource import(const Buffer& buffer);
  Resource import(const Texture& texture);
  Resource import(const Sampler& sampler);

  void clear(Resource& buffer);
  /// Into a buffer, from a buffer or from a texture whose rows are then `rowBytes` apart.
  void copy(Resource from, Resource& to, std::uint32_t rowBytes = 0);
  void dispatch(std::string_view name, const Pipeline& pipeline, const Bindings& bindings, const Extent& groups);
  /// Clears the targets to zero first.
  void draw(std::string_view name, const Pipeline& pipeline, const Bindings& bindings, const Extent& vertices,
            Resource& color, Resource* depth = nullptr);
  /// `done` gets the contents, with no padding between rows, from a later `Device::poll` or `finish`.
  void read(Resource resource, std::function<void(Bytes)> done);
  /// Times this frame only. It does nothing on an adapter with no timestamps.
  void time(Timing timing, TimesCallback done);

  /// Leaves the graph empty for the next frame, even if it throws.
  void submit();
  /// How many frames have been submitted without throwing.
  std::uint64_t submitted() const;
  /// Forgets what has been declared.
  void reset();

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace farside::gpu
