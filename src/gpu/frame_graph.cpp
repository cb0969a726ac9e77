#include "gpu/frame_graph.h"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <stdexcept>

#include "gpu/recorder.h"
#include "gpu/transient_pool.h"

namespace farside::gpu {
namespace {

constexpr std::uint32_t kNone = ~0U;
constexpr std::size_t kBindingAlignmentBytes = 256;

struct Declared {
  enum class Kind { Buffer, Texture, Upload, Imported };

  Kind kind;
  std::string_view name;
  Physical physical;
};

struct Pass {
  enum class Kind { Clear, Copy, Dispatch, Draw, Read };

  Kind kind;
  std::uint32_t source = kNone;  ///< Or the indirect arguments.
  std::uint32_t target = kNone;
  std::uint32_t depth = kNone;
  std::uint32_t rowBytes = 0;
  std::size_t firstBound = 0;
  Call call;
  std::function<void(Bytes)> done;
};

const Binding& find(const Bindings& bindings, const Slot& slot, const Pipeline& pipeline) {
  for (const std::span<const Binding> list : {std::span<const Binding>(bindings.own), bindings.shared}) {
    const auto found = std::ranges::find(list, slot.name, &Binding::name);
    if (found != list.end() && (found->written != nullptr || !slot.writes())) return *found;
  }
  throw std::logic_error(fmt::format("{} has no suitable binding for {}", pipeline.name(), slot.name));
}

}  // namespace

Grid foldedGrid(std::uint32_t groups) {
  const std::uint32_t rows = std::max(divideUp(groups, 32768U), 1U);
  return {divideUp(groups, rows), rows};
}

Grid gridOver(std::uint32_t width, std::uint32_t height, std::uint32_t groupSide) {
  return {divideUp(width, groupSide), divideUp(height, groupSide)};
}

struct FrameGraph::State {
  Device& device;
  TransientPool pool{device};
  Recorder recorder{device};
  Profiler profiler{device};
  Readback readback{device};
  Buffer uploadBuffer;

  Schedule schedule;
  std::vector<Declared> resources;
  std::vector<Pass> passes;
  std::vector<std::uint32_t> bound;
  std::vector<const Physical*> boundPhysical;
  Bytes uploads;
  Timing timing = Timing::WholeFrame;
  TimesCallback onTimes;
  std::uint64_t submitted = 0;

  Resource declare(Declared::Kind kind, std::string_view name, Physical physical) {
    resources.push_back({kind, name, std::move(physical)});
    return schedule.declare(name, kind == Declared::Kind::Imported ? Schedule::Origin::Imported
                                  : kind == Declared::Kind::Upload ? Schedule::Origin::Uploaded
                                                                   : Schedule::Origin::Transient);
  }

  Pass& add(Pass::Kind kind) {
    schedule.addPass(kind == Pass::Kind::Read);
    return passes.emplace_back(Pass{kind});
  }

  Pass& addCall(Pass::Kind kind, std::string_view name, const Pipeline& pipeline, const Bindings& bindings,
                const Extent& extent) {
    Pass& pass = add(kind);
    pass.call = {name, &pipeline};
    pass.firstBound = bound.size();
    if (const auto* indirect = std::get_if<Indirect>(&extent)) {
      schedule.read(indirect->arguments);
      pass.source = indirect->arguments.index;
    } else {
      pass.call.grid = std::get<Grid>(extent);
    }
    for (const Slot& slot : pipeline.slots()) {
      const Binding& binding = find(bindings, slot, pipeline);
      if (slot.writes()) {
        schedule.write(*binding.written);
      } else {
        schedule.read(binding.read);
      }
      bound.push_back(binding.read.index);
    }
    return pass;
  }

  void realise() {
    if (uploads.size() > uploadBuffer.sizeBytes) {
      uploadBuffer = device.createBuffer("uploads", std::bit_ceil(uploads.size()));
    }
    device.write(uploadBuffer, 0, uploads);
    for (std::uint32_t index = 0; index < resources.size(); ++index) {
      auto& [kind, name, physical] = resources[index];
      const Schedule::Lifetime lifetime = schedule.lifetime(index);
      if (!lifetime.used()) continue;
      if (kind == Declared::Kind::Buffer) physical.buffer = pool.buffer(name, physical.sizeBytes, lifetime);
      if (kind == Declared::Kind::Texture) physical.texture = pool.texture(name, physical.texture.shape, lifetime);
      if (kind == Declared::Kind::Upload) physical.buffer = uploadBuffer;
    }
    for (const std::uint32_t index : bound) boundPhysical.push_back(&resources[index].physical);
  }

  const Physical* physical(std::uint32_t index) const { return index == kNone ? nullptr : &resources[index].physical; }

  void record(Pass& pass) {
    const Physical* source = physical(pass.source);
    const Physical* target = physical(pass.target);
    if (pass.call.pipeline != nullptr) {
      pass.call.bound = std::span(boundPhysical).subspan(pass.firstBound, pass.call.pipeline->slots().size());
      pass.call.indirect = source;
    }
    switch (pass.kind) {
      case Pass::Kind::Clear:
        wgpuCommandEncoderClearBuffer(recorder.encoder(), target->buffer.handle.get(), 0, target->sizeBytes);
        break;
      case Pass::Kind::Copy:
        if (source->texture.handle) {
          copyTextureToBuffer(recorder.encoder(), source->texture, target->buffer, pass.rowBytes);
        } else {
          wgpuCommandEncoderCopyBufferToBuffer(recorder.encoder(), source->buffer.handle.get(), source->offsetBytes,
                                               target->buffer.handle.get(), 0, source->sizeBytes);
        }
        break;
      case Pass::Kind::Dispatch:
        recorder.dispatch(pass.call);
        break;
      case Pass::Kind::Draw:
        recorder.draw(pass.call, target->texture, pass.depth == kNone ? nullptr : &physical(pass.depth)->texture);
        break;
      case Pass::Kind::Read:
        if (source->texture.handle) {
          readback.read(recorder.encoder(), source->texture, std::move(pass.done));
        } else {
          readback.read(recorder.encoder(), source->buffer, source->sizeBytes, std::move(pass.done));
        }
        break;
    }
  }

  void submit() {
    schedule.cull();
    realise();
    recorder.begin(onTimes && timing == Timing::EachPass ? &profiler : nullptr);
    if (onTimes) profiler.begin(recorder.encoder());
    for (std::uint32_t index = 0; index < passes.size(); ++index) {
      if (schedule.runs(index)) record(passes[index]);
    }
    if (onTimes) {
      if (timing == Timing::WholeFrame) profiler.stamp(recorder.encoder(), "frame");
      profiler.end(recorder.encoder(), readback, std::move(onTimes));
    }
    recorder.submit();
    readback.mapRecorded();
    pool.endFrame();
    ++submitted;
  }
};

FrameGraph::FrameGraph(Device& device) : state_(new State{device}) {}

FrameGraph::~FrameGraph() = default;

Resource FrameGraph::buffer(std::string_view name, std::uint64_t sizeBytes) {
  return state_->declare(Declared::Kind::Buffer, name, {.sizeBytes = sizeBytes});
}

Resource FrameGraph::texture(std::string_view name, const TextureShape& shape) {
  return state_->declare(Declared::Kind::Texture, name, {.texture = {.shape = shape}});
}

Resource FrameGraph::zeros(std::string_view name, std::uint64_t sizeBytes) {
  Resource resource = buffer(name, sizeBytes);
  clear(resource);
  return resource;
}

Resource FrameGraph::upload(ByteView bytes) {
  Bytes& uploads = state_->uploads;
  // Offset zero stays unused: it marks a buffer that is bound whole.
  uploads.resize(std::max(uploads.size(), kBindingAlignmentBytes));
  const std::size_t offsetBytes = uploads.size();
  const std::size_t sizeBytes = divideUp(std::max<std::size_t>(bytes.size(), 1), kBindingAlignmentBytes) * 256;
  uploads.insert(uploads.end(), bytes.begin(), bytes.end());
  uploads.resize(offsetBytes + sizeBytes);
  return state_->declare(Declared::Kind::Upload, "an upload", {.offsetBytes = offsetBytes, .sizeBytes = sizeBytes});
}

Resource FrameGraph::import(const Buffer& buffer) {
  return state_->declare(Declared::Kind::Imported, "a buffer", {.buffer = buffer, .sizeBytes = buffer.sizeBytes});
}

Resource FrameGraph::import(const Texture& texture) {
  return state_->declare(Declared::Kind::Imported, "a texture", {.texture = texture});
}

Resource FrameGraph::import(const Sampler& sampler) {
  return state_->declare(Declared::Kind::Imported, "a sampler", {.sampler = sampler});
}

void FrameGraph::clear(Resource& buffer) {
  state_->add(Pass::Kind::Clear).target = buffer.index;
  state_->schedule.write(buffer, true);
}

void FrameGraph::copy(Resource from, Resource& to, std::uint32_t rowBytes) {
  Pass& pass = state_->add(Pass::Kind::Copy);
  pass.source = from.index;
  pass.target = to.index;
  pass.rowBytes = rowBytes;
  state_->schedule.read(from);
  state_->schedule.write(to, true);
}

void FrameGraph::dispatch(std::string_view name, const Pipeline& pipeline, const Bindings& bindings,
                          const Extent& groups) {
  state_->addCall(Pass::Kind::Dispatch, name, pipeline, bindings, groups);
}

void FrameGraph::draw(std::string_view name, const Pipeline& pipeline, const Bindings& bindings, const Extent& vertices,
                      Resource& color, Resource* depth) {
  Pass& pass = state_->addCall(Pass::Kind::Draw, name, pipeline, bindings, vertices);
  pass.target = color.index;
  state_->schedule.write(color, true);
  if (depth == nullptr) return;
  pass.depth = depth->index;
  state_->schedule.write(*depth, true);
}

void FrameGraph::read(Resource resource, std::function<void(Bytes)> done) {
  Pass& pass = state_->add(Pass::Kind::Read);
  pass.source = resource.index;
  pass.done = std::move(done);
  state_->schedule.read(resource);
}

void FrameGraph::time(Timing timing, TimesCallback done) {
  if (!state_->device.native().hasTimestamps) return;
  state_->timing = timing;
  state_->onTimes = std::move(done);
}

void FrameGraph::submit() {
  try {
    state_->submit();
  } catch (...) {
    state_->readback.dropRecorded();
    reset();
    throw;
  }
  reset();
}

std::uint64_t FrameGraph::submitted() const { return state_->submitted; }

void FrameGraph::reset() {
  state_->schedule.clear();
  state_->resources.clear();
  state_->passes.clear();
  state_->bound.clear();
  state_->boundPhysical.clear();
  state_->uploads.clear();
  state_->onTimes = nullptr;
}

}  // namespace farside::gpu
