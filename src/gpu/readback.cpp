#include "gpu/readback.h"

#include <algorithm>

#include "gpu/transient_pool.h"

namespace farside::gpu {

void copyTextureToBuffer(WGPUCommandEncoder encoder, const Texture& from, const Buffer& to, std::uint32_t strideBytes) {
  WGPUTexelCopyTextureInfo source{};
  source.texture = from.handle.get();
  source.aspect = WGPUTextureAspect_All;
  WGPUTexelCopyBufferInfo target{};
  target.buffer = to.handle.get();
  target.layout.bytesPerRow = strideBytes;
  target.layout.rowsPerImage = from.shape.height;
  const WGPUExtent3D extent{from.shape.width, from.shape.height, 1};
  wgpuCommandEncoderCopyTextureToBuffer(encoder, &source, &target, &extent);
}

// A map that is still pending would otherwise call back into a freed transfer.
Readback::~Readback() {
  for (Transfer& transfer : transfers_) transfer.done = nullptr;
  wgpuDevicePoll(device_.native().device.get(), 1, nullptr);
}

const Buffer& Readback::begin(std::uint64_t rows, std::uint64_t rowBytes, std::uint64_t strideBytes,
                              std::function<void(Bytes)> done) {
  auto found = std::ranges::find_if(transfers_, [&](const Transfer& transfer) {
    return transfer.stage == Stage::Free && transfer.staging.sizeBytes == rows * strideBytes;
  });
  const Buffer staging = found != transfers_.end() ? found->staging
                                                   : createBuffer(device_, "a readback", rows * strideBytes,
                                                                  WGPUBufferUsage_MapRead | WGPUBufferUsage_CopyDst);
  if (found == transfers_.end()) found = transfers_.emplace(found);
  *found = {&device_, staging, Stage::Recorded, rowBytes, strideBytes, 0, std::move(done)};
  return found->staging;
}

void Readback::read(WGPUCommandEncoder encoder, const Buffer& buffer, std::uint64_t sizeBytes,
                    std::function<void(Bytes)> done) {
  const Buffer& staging = begin(1, sizeBytes, sizeBytes, std::move(done));
  wgpuCommandEncoderCopyBufferToBuffer(encoder, buffer.handle.get(), 0, staging.handle.get(), 0, sizeBytes);
}

void Readback::read(WGPUCommandEncoder encoder, const Texture& texture, std::function<void(Bytes)> done) {
  const std::uint32_t rowBytes = texture.shape.width * texture.shape.texelBytes();
  const std::uint32_t strideBytes = divideUp(rowBytes, 256U) * 256;
  copyTextureToBuffer(encoder, texture, begin(texture.shape.height, rowBytes, strideBytes, std::move(done)),
                      strideBytes);
}

void Readback::mapRecorded() {
  for (Transfer& transfer : transfers_) {
    if (transfer.stage == Stage::Free) ++transfer.idleFrames;
    if (transfer.stage != Stage::Recorded) continue;
    transfer.stage = Stage::Mapping;
    WGPUBufferMapCallbackInfo callback{};
    callback.mode = WGPUCallbackMode_AllowProcessEvents;
    callback.callback = onMapped;
    callback.userdata1 = &transfer;
    wgpuBufferMapAsync(transfer.staging.handle.get(), WGPUMapMode_Read, 0, transfer.staging.sizeBytes, callback);
  }
  std::erase_if(transfers_, [](const Transfer& transfer) { return transfer.idleFrames > kIdleFramesKept; });
}

void Readback::dropRecorded() {
  std::erase_if(transfers_, [](const Transfer& transfer) { return transfer.stage == Stage::Recorded; });
}

void Readback::onMapped(WGPUMapAsyncStatus status, WGPUStringView message, void* data, void* /*unused*/) {
  Transfer& transfer = *static_cast<Transfer*>(data);
  const std::function<void(Bytes)> done = std::exchange(transfer.done, nullptr);
  transfer.stage = Stage::Free;
  if (status != WGPUMapAsyncStatus_Success) {
    transfer.device->native().fail("a result could not be read back: " + toString(message));
    return;
  }
  const Buffer& staging = transfer.staging;
  const auto* mapped =
      static_cast<const std::uint8_t*>(wgpuBufferGetConstMappedRange(staging.handle.get(), 0, staging.sizeBytes));
  Bytes bytes;
  bytes.reserve(staging.sizeBytes);
  for (std::uint64_t row = 0; row < staging.sizeBytes; row += transfer.strideBytes) {
    bytes.insert(bytes.end(), mapped + row, mapped + row + transfer.rowBytes);
  }
  wgpuBufferUnmap(staging.handle.get());
  if (done) done(std::move(bytes));
}

}  // namespace farside::gpu
