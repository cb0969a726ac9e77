#include "gpu/recorder.h"

#include "gpu/transient_pool.h"

namespace farside::gpu {
namespace {

// Uploads are slices of one buffer. Anything else is bound whole, so that its bind group outlasts a change of size.
std::uint64_t boundBytes(const Physical& resource, const Slot& slot) {
  const bool whole = resource.offsetBytes == 0 && slot.kind != Slot::Kind::Uniform;
  return whole ? std::min(resource.buffer.sizeBytes, kMaxBindingBytes) : resource.sizeBytes;
}

}  // namespace

void Recorder::begin(Profiler* profiler) {
  profiler_ = profiler;
  computePass_ = nullptr;
  encoder_ = own(wgpuDeviceCreateCommandEncoder(device_.native().device.get(), nullptr), wgpuCommandEncoderRelease);
}

WGPUCommandEncoder Recorder::encoder() {
  if (computePass_) wgpuComputePassEncoderEnd(computePass_.get());
  computePass_ = nullptr;
  return encoder_.get();
}

WGPUBindGroup Recorder::bindGroup(const Call& call) {
  const std::span<const Slot> slots = call.pipeline->slots();
  key_.assign(1, call.pipeline->id());
  for (std::size_t i = 0; i < slots.size(); ++i) {
    const Physical& resource = *call.bound[i];
    key_.insert(key_.end(), {resource.buffer.id | resource.texture.id | resource.sampler.id, resource.offsetBytes,
                             boundBytes(resource, slots[i])});
  }
  KeptGroup& group = groups_[key_];
  group.idleFrames = 0;
  if (group.handle) return group.handle.get();

  std::vector<WGPUBindGroupEntry> entries(slots.size());
  for (std::size_t i = 0; i < slots.size(); ++i) {
    const Physical& resource = *call.bound[i];
    entries[i].binding = slots[i].binding;
    entries[i].buffer = resource.buffer.handle.get();
    entries[i].offset = resource.offsetBytes;
    entries[i].size = boundBytes(resource, slots[i]);
    entries[i].textureView = resource.texture.view.get();
    entries[i].sampler = resource.sampler.handle.get();
  }
  WGPUBindGroupDescriptor descriptor{};
  descriptor.label = stringView(call.pipeline->name());
  descriptor.layout = call.pipeline->compiled().layout.get();
  descriptor.entryCount = entries.size();
  descriptor.entries = entries.data();
  group.handle = own(wgpuDeviceCreateBindGroup(device_.native().device.get(), &descriptor), wgpuBindGroupRelease);
  return group.handle.get();
}

void Recorder::dispatch(const Call& call) {
  if (!computePass_ || profiler_ != nullptr) {
    WGPUComputePassTimestampWrites stamp{};
    WGPUComputePassDescriptor descriptor{};
    if (profiler_ != nullptr) {
      stamp = profiler_->stampAtEnd<WGPUComputePassTimestampWrites>(call.name);
      descriptor.timestampWrites = &stamp;
    }
    computePass_ = own(wgpuCommandEncoderBeginComputePass(encoder(), &descriptor), wgpuComputePassEncoderRelease);
  }
  WGPUComputePassEncoder pass = computePass_.get();
  wgpuComputePassEncoderSetPipeline(pass, call.pipeline->compiled().compute.get());
  wgpuComputePassEncoderSetBindGroup(pass, 0, bindGroup(call), 0, nullptr);
  if (call.indirect != nullptr) {
    wgpuComputePassEncoderDispatchWorkgroupsIndirect(pass, call.indirect->buffer.handle.get(), 0);
  } else {
    wgpuComputePassEncoderDispatchWorkgroups(pass, call.grid.x, call.grid.y, 1);
  }
}

void Recorder::draw(const Call& call, const Texture& color, const Texture* depth) {
  WGPURenderPassColorAttachment colorTarget{};
  colorTarget.view = color.view.get();
  colorTarget.depthSlice = WGPU_DEPTH_SLICE_UNDEFINED;
  colorTarget.loadOp = WGPULoadOp_Clear;
  colorTarget.storeOp = WGPUStoreOp_Store;
  WGPURenderPassDescriptor descriptor{};
  descriptor.colorAttachmentCount = 1;
  descriptor.colorAttachments = &colorTarget;
  WGPURenderPassDepthStencilAttachment depthTarget{};
  if (depth != nullptr) {
    depthTarget.view = depth->view.get();
    depthTarget.depthLoadOp = WGPULoadOp_Clear;
    depthTarget.depthStoreOp = WGPUStoreOp_Store;
    descriptor.depthStencilAttachment = &depthTarget;
  }
  WGPURenderPassTimestampWrites stamp{};
  if (profiler_ != nullptr) {
    stamp = profiler_->stampAtEnd<WGPURenderPassTimestampWrites>(call.name);
    descriptor.timestampWrites = &stamp;
  }
  const auto pass = own(wgpuCommandEncoderBeginRenderPass(encoder(), &descriptor), wgpuRenderPassEncoderRelease);
  wgpuRenderPassEncoderSetPipeline(pass.get(), call.pipeline->compiled().graphics.get());
  wgpuRenderPassEncoderSetBindGroup(pass.get(), 0, bindGroup(call), 0, nullptr);
  if (call.indirect != nullptr) {
    wgpuRenderPassEncoderDrawIndirect(pass.get(), call.indirect->buffer.handle.get(), 0);
  } else {
    wgpuRenderPassEncoderDraw(pass.get(), call.grid.x, call.grid.y, 0, 0);
  }
  wgpuRenderPassEncoderEnd(pass.get());
}

void Recorder::submit() {
  gpu::submit(device_, encoder());
  encoder_ = nullptr;
  for (auto& [key, group] : groups_) ++group.idleFrames;
  std::erase_if(groups_, [](const auto& kept) { return kept.second.idleFrames > kIdleFramesKept; });
}

}  // namespace farside::gpu
