#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

namespace farside::gpu {

/// One version of a buffer, texture or sampler within a frame. Each write makes a new version.
struct Resource {
  std::uint32_t index = ~0U;
  std::uint32_t version = 0;
};

/// The frame graph's bookkeeping: which passes must run, and when each resource is in use. It knows no device.
/// Reading a version that nothing wrote, or one that has been overwritten, throws std::logic_error.
class Schedule {
 public:
  struct Lifetime {
    std::uint32_t firstPass = ~0U;
    std::uint32_t lastPass = 0;

    bool used() const { return firstPass <= lastPass; }
  };

  enum class Origin {
    Transient,  ///< Undefined until a pass writes it, and gone after the frame.
    Uploaded,   ///< Filled before the first pass, and gone after the frame.
    Imported,   ///< Outlives the frame, so a pass that writes it always runs.
  };

  Resource declare(std::string_view name, Origin origin);
  /// Later reads and writes belong to this pass.
  void addPass(bool hasSideEffects = false);
  void read(Resource resource);
  /// Advances the handle. Earlier contents count as read unless `replacesAll`.
  void write(Resource& resource, bool replacesAll = false);

  /// Drops the passes whose results nothing needs, and works out lifetimes.
  void cull();
  bool runs(std::uint32_t pass) const { return passRuns_[pass]; }
  Lifetime lifetime(std::uint32_t resource) const { return resources_[resource].lifetime; }

  void clear();

 private:
  static constexpr std::uint32_t kNoPass = ~0U;

  struct Entry {
    std::string_view name;
    Origin origin;
    std::uint32_t version = 0;
    std::uint32_t writer = kNoPass;
    Lifetime lifetime;
  };

  struct Use {
    std::uint32_t pass;
    std::uint32_t resource;
    std::uint32_t producer;
  };

  Entry& current(Resource resource);

  std::vector<Entry> resources_;
  std::vector<Use> uses_;
  std::vector<bool> passRuns_;
};

}  // namespace farside::gpu
