#include "gpu/device.h"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <sstream>

#include "gpu/native.h"

namespace farside::gpu {
namespace {

std::string lowerCase(std::string text) {
  for (char& letter : text) letter = static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
  return text;
}

std::string oneLine(const std::string& text) {
  std::istringstream words(text);
  std::string line;
  for (std::string word; words >> word;) line += (line.empty() ? "" : " ") + word;
  return line;
}

bool presentsTo(WGPUSurface surface, WGPUAdapter adapter) {
  WGPUSurfaceCapabilities capabilities{};
  if (wgpuSurfaceGetCapabilities(surface, adapter, &capabilities) != WGPUStatus_Success) return false;
  const bool presents = capabilities.formatCount > 0;
  wgpuSurfaceCapabilitiesFreeMembers(capabilities);
  return presents;
}

RankedAdapter choose(WGPUInstance instance, const std::string& wanted, WGPUSurface surface) {
  const std::vector<RankedAdapter> adapters = rankAdapters(instance);
  if (adapters.empty()) {
    throw Error("", "no graphics adapter was found; install your GPU's Vulkan driver, or Mesa's lavapipe");
  }
  const bool byNumber = wanted.size() == 1 && std::isdigit(static_cast<unsigned char>(wanted[0])) != 0;
  bool anyMatched = false;
  for (std::size_t number = 0; number < adapters.size(); ++number) {
    const Adapter& adapter = adapters[number].description;
    const std::string words = lowerCase(fmt::format("{} {} {}", adapter.name, adapter.driver, adapter.kind));
    if (byNumber ? wanted != std::to_string(number) : !words.contains(lowerCase(wanted))) continue;
    anyMatched = true;
    if (surface == nullptr || presentsTo(surface, adapters[number].handle.get())) return adapters[number];
  }
  if (anyMatched) throw Error("", "no adapter can draw into this window; use `farside render`, which needs none");
  throw Error("", fmt::format("no adapter matches '{}'; `farside devices` lists them", wanted));
}

struct Opening {
  std::unique_ptr<Device::Native> native;
  std::function<void(Result<std::unique_ptr<Device>>)> done;
};

void onOpened(WGPURequestDeviceStatus status, WGPUDevice device, WGPUStringView message, void* data, void* /*unused*/) {
  const std::unique_ptr<Opening> opening(static_cast<Opening*>(data));
  if (status != WGPURequestDeviceStatus_Success) {
    opening->done(Error(opening->native->adapter.description.name,
                        oneLine(toString(message)) + "; choose another adapter with --device"));
    return;
  }
  opening->native->device = own(device, wgpuDeviceRelease);
  opening->native->queue = own(wgpuDeviceGetQueue(device), wgpuQueueRelease);
  opening->done(std::make_unique<Device>(std::move(opening->native)));
}

void onLost(const WGPUDevice* /*device*/, WGPUDeviceLostReason reason, WGPUStringView message, void* native,
            void* /*unused*/) {
  if (reason == WGPUDeviceLostReason_Destroyed) return;
  static_cast<Device::Native*>(native)->fail("the device was lost: " + toString(message));
}

void onError(const WGPUDevice* /*device*/, WGPUErrorType type, WGPUStringView message, void* native, void* /*unused*/) {
  static_cast<Device::Native*>(native)->fail(
      type == WGPUErrorType_OutOfMemory ? "out of memory; lower tiles.memory or the size" : toString(message));
}

}  // namespace

void Device::Native::fail(std::string message) {
  const std::scoped_lock lock(failureMutex);
  if (!failure) failure = std::move(message);
}

void Device::open(const DeviceRequest& request, const std::function<void(Result<std::unique_ptr<Device>>)>& done) {
  auto native = std::make_unique<Native>();
  native->budgetBytes = request.budgetBytes;
  native->instance = createInstance();
  if (request.window) native->surface = createSurface(native->instance.get(), *request.window);
  auto chosen = attempt([&] { return choose(native->instance.get(), request.adapter, native->surface.get()); });
  if (!chosen) {
    done(chosen.error());
    return;
  }
  native->adapter = *std::move(chosen);
  WGPUAdapter adapter = native->adapter.handle.get();

  const WGPUFeatureName timestamps = WGPUFeatureName_TimestampQuery;
  native->hasTimestamps = wgpuAdapterHasFeature(adapter, timestamps) != 0;
  WGPUDeviceDescriptor descriptor{};
  descriptor.requiredFeatureCount = native->hasTimestamps ? 1 : 0;
  descriptor.requiredFeatures = &timestamps;
  descriptor.deviceLostCallbackInfo.mode = WGPUCallbackMode_AllowSpontaneous;
  descriptor.deviceLostCallbackInfo.callback = onLost;
  descriptor.deviceLostCallbackInfo.userdata1 = native.get();
  descriptor.uncapturedErrorCallbackInfo.callback = onError;
  descriptor.uncapturedErrorCallbackInfo.userdata1 = native.get();
  WGPURequestDeviceCallbackInfo callback{};
  callback.mode = WGPUCallbackMode_AllowSpontaneous;
  callback.callback = onOpened;
  callback.userdata1 = new Opening{std::move(native), done};
  wgpuAdapterRequestDevice(adapter, &descriptor, callback);
}

Device::Device(std::unique_ptr<Native> native) : native_(std::move(native)) {}

Device::~Device() = default;

const Adapter& Device::adapter() const { return native_->adapter.description; }

void Device::poll() { wgpuDevicePoll(native_->device.get(), 0, nullptr); }

void Device::finish() {
  throwIfFailed();
  wgpuDevicePoll(native_->device.get(), 1, nullptr);
  throwIfFailed();
}

void Device::throwIfFailed() const {
  const std::scoped_lock lock(native_->failureMutex);
  if (native_->failure) throw Error(adapter().name, oneLine(*native_->failure));
}

void submit(Device& device, WGPUCommandEncoder encoder) {
  const auto commands = own(wgpuCommandEncoderFinish(encoder, nullptr), wgpuCommandBufferRelease);
  device.throwIfFailed();
  WGPUCommandBuffer handle = commands.get();
  wgpuQueueSubmit(device.native().queue.get(), 1, &handle);
  device.native().unflushedBytes = 0;
}

}  // namespace farside::gpu
